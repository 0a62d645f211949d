/* The first release's headers, copied on purpose: see tests/compatibility/README.md. */
/* The functions of <tagperf.h> under -DTGP_DISABLE, which needs no library. */
#ifndef TAGPERF_DISABLED_H
#define TAGPERF_DISABLED_H

#include <errno.h>
#include <string.h>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

TGP_BEGIN_DECLS_

/* The options still leave argv, so that one command line suits both builds of a program. */
TGP_API_ int tgp_init(int *argc, char **argv, unsigned int flags)
{
	bool in_options = true;
	int kept = 1;

	if (!argc || !argv || *argc < 1)
		return 0;
	for (int i = 1; i < *argc; i++) {
		in_options = in_options && strcmp(argv[i], "--") != 0;
		if (!in_options ||
		    (strncmp(argv[i], "-Xlog", 5) != 0 && strncmp(argv[i], "-Xperf", 6) != 0))
			argv[kept++] = argv[i];
	}
	if (kept < *argc)
		argv[kept] = TGP_NULL_;
	*argc = kept;
	return 0;
}

/* Registering succeeds with a NULL handle, which every update ignores. */
#define TGP_NO_HANDLE_(out) ((out) ? (*(out) = TGP_NULL_, 0) : 0)

/* clang-format off */
TGP_API_ int tgp_version(void) { return TGP_VERSION; }
TGP_API_ void tgp_milestone(const char *name) {}
TGP_API_ void tgp_startup_done(void) {}
TGP_API_ int tgp_snapshot_take(struct tgp_snapshot **out) { return -ENOTSUP; }
TGP_API_ void tgp_snapshot_free(struct tgp_snapshot *snapshot) {}
TGP_API_ const struct tgp_entry *tgp_snapshot_find(const struct tgp_snapshot *snapshot,
	const char *name) { return TGP_NULL_; }
TGP_API_ void tgp_fork_keep_values(bool keep) {}
TGP_API_ int tgp_sharing_status(void) { return -ENOTSUP; }

TGP_API_ int tgp_options_apply(const char *const *options, size_t count, const char *source,
	unsigned int flags, struct tgp_refusal *refusal) { return 0; }
TGP_API_ int tgp_option_check(const char *option, struct tgp_refusal *refusal) { return 0; }
TGP_API_ int tgp_log_describe(struct tgp_log_description **out) { return -ENOTSUP; }
TGP_API_ void tgp_log_description_free(struct tgp_log_description *description) {}
TGP_API_ int tgp_tagset_level(const struct tgp_tagset *tagset,
	size_t output) { return TGP_LEVEL_OFF; }
TGP_API_ int tgp_log_rotate(void) { return 0; }
TGP_API_ void tgp_log_poll(void) {}

TGP_API_ int tgp_counter_register(const char *name, enum tgp_unit unit, const char *description,
	struct tgp_counter **out) { return TGP_NO_HANDLE_(out); }
TGP_API_ int tgp_gauge_register(const char *name, enum tgp_unit unit, const char *description,
	struct tgp_gauge **out) { return TGP_NO_HANDLE_(out); }
TGP_API_ int tgp_string_register(const char *name, const char *description,
	struct tgp_string **out) { return TGP_NO_HANDLE_(out); }
TGP_API_ void tgp_counter_add(struct tgp_counter *counter, uint64_t amount) {}
TGP_API_ void tgp_gauge_set(struct tgp_gauge *gauge, int64_t value) {}
TGP_API_ void tgp_gauge_add(struct tgp_gauge *gauge, int64_t delta) {}
TGP_API_ void tgp_string_set(struct tgp_string *string, const char *text) {}
TGP_API_ uint64_t tgp_counter_value(const struct tgp_counter *counter) { return 0; }
TGP_API_ int64_t tgp_gauge_value(const struct tgp_gauge *gauge) { return 0; }

TGP_API_ int tgp_timer_register(const char *name, const char *description,
	struct tgp_timer **out) { return TGP_NO_HANDLE_(out); }
TGP_API_ int tgp_timer_enable_histogram(struct tgp_timer *timer) { return 0; }
TGP_API_ uint64_t tgp_scope_begin(struct tgp_timer *timer, const char *label) { return 0; }
TGP_API_ void tgp_scope_end(uint64_t token) {}
TGP_API_ uint64_t tgp_scope_mark(void) { return 0; }
TGP_API_ void tgp_scope_unwind(uint64_t mark) {}

TGP_API_ int tgp_phase_register(const char *name,
	struct tgp_phase **out) { return TGP_NO_HANDLE_(out); }
TGP_API_ void tgp_phase_begin(struct tgp_phase_scope *scope, struct tgp_compilation *compilation,
	struct tgp_phase *phase, unsigned int level) {}
TGP_API_ void tgp_phase_end(struct tgp_phase_scope *scope) {}
TGP_API_ struct tgp_ticks tgp_ticks_now(void) { struct tgp_ticks none = { { 0 } }; return none; }
TGP_API_ void tgp_phase_post(struct tgp_compilation *compilation, struct tgp_phase *phase,
	unsigned int level, const struct tgp_ticks *start) {}
TGP_API_ void tgp_source_post_(struct tgp_compilation *compilation,
	const struct tgp_source *source) {}
TGP_API_ int64_t tgp_inlining_post_(struct tgp_compilation *compilation, int64_t parent,
	int64_t position, const char *caller, const char *callee, const struct tgp_source *source,
	bool succeeded, const char *reason) { return TGP_INLINING_NONE; }

TGP_API_ bool tgp_batch_enabled(const struct tgp_batch *batch, int level) { return false; }
TGP_API_ struct tgp_batch *tgp_batch_begin_(struct tgp_log_site_ *site, const char *tags,
	const char *file, int line, struct tgp_batch_room_ *room) { return TGP_NULL_; }
TGP_API_ struct tgp_batch *tgp_tagset_batch_begin_(const struct tgp_tagset *tagset,
	const char *file, int line, struct tgp_batch_room_ *room) { return TGP_NULL_; }
TGP_API_ void tgp_batch_write_(struct tgp_batch *batch, int level, const char *format, ...) {}
TGP_API_ void tgp_batch_vwrite_(struct tgp_batch *batch, int level, const char *format,
	va_list arguments) {}
TGP_API_ void tgp_batch_end_(struct tgp_batch *batch) {}
TGP_API_ struct tgp_line *tgp_line_begin_(struct tgp_log_site_ *site, int level, const char *file,
	int line, struct tgp_line_room_ *room) { return TGP_NULL_; }
TGP_API_ struct tgp_line *tgp_tagset_line_begin_(const struct tgp_tagset *tagset, int level,
	const char *file, int line, struct tgp_line_room_ *room) { return TGP_NULL_; }
TGP_API_ void tgp_line_write_(struct tgp_line *line, const char *format, ...) {}
TGP_API_ void tgp_line_vwrite_(struct tgp_line *line, const char *format, va_list arguments) {}
TGP_API_ void tgp_line_end_(struct tgp_line *line) {}
TGP_API_ FILE *tgp_tagset_fopen(const struct tgp_tagset *tagset,
	int level) { return fopen("/dev/null", "we"); }
TGP_API_ FILE *tgp_stream_open_(struct tgp_log_site_ *site, int level, const char *file,
	int line) { return TGP_NULL_; }
TGP_API_ void tgp_stream_close_(FILE *stream) {}
TGP_API_ void tgp_tagset_hexdump(const struct tgp_tagset *tagset, int level, const void *data,
	size_t size, const char *format, ...) {}
TGP_API_ void tgp_log_hexdump_(struct tgp_log_site_ *site, int level, const char *file, int line,
	const void *data, size_t size, const char *format, ...) {}
TGP_API_ bool tgp_log_first_(struct tgp_log_limit_ *limit, struct tgp_log_site_ *site, int level,
	const char *file, int line) { return false; }
TGP_API_ bool tgp_log_admit_(struct tgp_log_limit_ *limit, struct tgp_log_site_ *site, int level,
	const char *file, int line, unsigned int count, unsigned int milliseconds) { return false; }
TGP_API_ void tgp_log_write_admitted_(struct tgp_log_limit_ *limit, struct tgp_log_site_ *site,
	int level, const char *file, int line, const char *format, ...) {}

TGP_API_ int tgp_log_configure(const char *text) { return 0; }
TGP_API_ int tgp_log_check_selections(void) { return 0; }
TGP_API_ int tgp_log_flush(void) { return 0; }
TGP_API_ int tgp_log_flush_on_crash(void) { return 0; }
TGP_API_ int tgp_log_callback_register(const char *name, tgp_log_callback *function,
	void *context) { return 0; }
TGP_API_ int tgp_log_callback_unregister(const char *name) { return 0; }
TGP_API_ int tgp_tagset_register(const char *tags, const char *description,
	struct tgp_tagset **out) { return TGP_NO_HANDLE_(out); }
TGP_API_ bool tgp_tagset_enabled(const struct tgp_tagset *tagset, int level) { return false; }
TGP_API_ void tgp_tagset_log(const struct tgp_tagset *tagset, int level, const char *format,
	...) {}
TGP_API_ void tgp_tagset_vlog(const struct tgp_tagset *tagset, int level, const char *format,
	va_list arguments) {}
TGP_API_ bool tgp_log_check_(struct tgp_log_site_ *site, int level,
	const char *tags) { return false; }
TGP_API_ bool tgp_log_prepare_(struct tgp_log_site_ *site, int level, const char *tags,
	const char *file, int line, const char *format) { return false; }
TGP_API_ void tgp_log_write_(struct tgp_log_site_ *site, int level, const char *file, int line,
	const char *format, ...) {}
TGP_API_ void tgp_log_vwrite_(struct tgp_log_site_ *site, int level, const char *file, int line,
	const char *format, va_list arguments) {}
/* clang-format on */

TGP_END_DECLS_

#pragma GCC diagnostic pop

#endif
