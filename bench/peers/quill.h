/* quill's side of the muted row. */
#ifndef BENCH_PEERS_QUILL_H
#define BENCH_PEERS_QUILL_H

#ifdef HAVE_QUILL
#define IF_QUILL(value) (value)
#else
#define IF_QUILL(value) NULL
#endif

#ifdef __cplusplus
extern "C" {
#endif

void quill_muted_loop(void);
void quill_global_muted_loop(void);

#ifdef __cplusplus
}
#endif

#endif
