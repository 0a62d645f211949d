/* spdlog's side of the rows. */
#ifndef BENCH_PEERS_SPDLOG_H
#define BENCH_PEERS_SPDLOG_H

#ifdef HAVE_SPDLOG
#define IF_SPDLOG(value) (value)
#else
#define IF_SPDLOG(value) NULL
#endif

#ifdef __cplusplus
extern "C" {
#endif

void spdlog_muted_loop(void);
void spdlog_guarded_loop(void);

#ifdef __cplusplus
}
#endif

#endif
