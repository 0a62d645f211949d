/* The first release's headers, copied on purpose: see tests/compatibility/README.md. */
/* Options from a YAML file: see tgp_yaml_load(3) and tagperf-yaml(5). pkg-config: tagperf-yaml. */
#ifndef TAGPERF_YAML_H
#define TAGPERF_YAML_H

#include <tagperf.h>

TGP_BEGIN_DECLS_

/**
 * Apply the file @path wholly or not at all, as -Xlog:@path does. Loading a path again replaces
 * what it said before. Thread-safe, not async-signal-safe.
 * Return: 0, or -errno with the reason on stderr.
 */
TGP_API_ int tgp_yaml_load(const char *path);

/**
 * Load again every file that has been loaded, even if the working directory has changed. One that
 * fails keeps its earlier options and does not stop the others. Thread-safe, not async-signal-safe.
 * Return: 0, or the first -errno, with every reason on stderr.
 */
TGP_API_ int tgp_yaml_reload(void);

/** The same two, but they print no reason: the first goes to @refusal, which may be NULL. */
TGP_API_ int tgp_yaml_try_load(const char *path, struct tgp_refusal *refusal);
TGP_API_ int tgp_yaml_try_reload(struct tgp_refusal *refusal);

#ifdef TGP_DISABLE
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* clang-format off */
TGP_API_ int tgp_yaml_load(const char *path) { return 0; }
TGP_API_ int tgp_yaml_reload(void) { return 0; }
TGP_API_ int tgp_yaml_try_load(const char *path, struct tgp_refusal *refusal) { return 0; }
TGP_API_ int tgp_yaml_try_reload(struct tgp_refusal *refusal) { return 0; }
/* clang-format on */
#pragma GCC diagnostic pop
#endif

TGP_END_DECLS_

#endif
