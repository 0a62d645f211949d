/* The first release's headers, copied on purpose: see tests/compatibility/README.md. */
/* Counters, gauges and strings: see tgp_counter_register(3). Include <tagperf.h> instead. */
#ifndef TAGPERF_COUNTERS_H
#define TAGPERF_COUNTERS_H

#include <tagperf/common.h>
#include <tagperf/snapshot.h>

TGP_BEGIN_DECLS_

/*
 * @name is a literal such as "cache.disk.hits", created at its first use. A bad name, or one
 * that another kind has, warns once and the statement does nothing. errno is kept.
 */
#define PERF_COUNTER_ADD(name, amount) TGP_COUNTER_ADD_(name, amount)
#define PERF_COUNTER_INC(name) TGP_COUNTER_ADD_(name, 1)
#define PERF_GAUGE_SET(name, value) TGP_UPDATE_(gauge, tgp_gauge_set, name, value)
#define PERF_GAUGE_ADD(name, delta) TGP_UPDATE_(gauge, tgp_gauge_add, name, delta)
#define PERF_STRING_SET(name, text) TGP_UPDATE_(string, tgp_string_set, name, text)

struct tgp_counter;
struct tgp_gauge;
struct tgp_string;

/**
 * Find or create @name. A @unit other than TGP_UNIT_NONE and a @description other than NULL
 * replace those that it had, so this also describes a name that the macros use. Both strings are
 * copied. The handle lasts as long as the process; never free it.
 * Thread-safe. @out may be NULL; on failure *@out is unchanged.
 * Return: 0, -EINVAL (bad name or unit), -E2BIG (description too long), -EEXIST (another kind has
 * this name), -ENOSPC (too many names), -ENOMEM, -EDEADLK (it interrupted another tagperf call).
 */
TGP_API_ int tgp_counter_register(const char *name, enum tgp_unit unit, const char *description,
				  struct tgp_counter **out);
TGP_API_ int tgp_gauge_register(const char *name, enum tgp_unit unit, const char *description,
				struct tgp_gauge **out);
TGP_API_ int tgp_string_register(const char *name, const char *description,
				 struct tgp_string **out);

/* Updates by handle, from any thread. A NULL handle is ignored. */
TGP_API_ void tgp_counter_add(struct tgp_counter *counter, uint64_t amount);
TGP_API_ void tgp_gauge_set(struct tgp_gauge *gauge, int64_t value);
TGP_API_ void tgp_gauge_add(struct tgp_gauge *gauge, int64_t delta);
/** @text is copied, and NULL means "". Past 4,095 bytes it is cut, and shown as truncated. */
TGP_API_ void tgp_string_set(struct tgp_string *string, const char *text);

/* The current value over all threads; 0 for a NULL handle. */
TGP_API_ uint64_t tgp_counter_value(const struct tgp_counter *counter);
TGP_API_ int64_t tgp_gauge_value(const struct tgp_gauge *gauge);

/* Everything below serves the macros. */

#ifdef TGP_DISABLE

#define TGP_UPDATE_(kind, update, name, value) \
	do { \
		(void)sizeof(TGP_LITERAL_(name)); \
		if (0) \
			update(TGP_NULL_, value); \
	} while (0)
#define TGP_COUNTER_ADD_(name, amount) TGP_UPDATE_(counter, tgp_counter_add, name, amount)

#else

/* musl cannot dlopen a library that asks for static TLS; glibc keeps room for it. */
#ifdef __GLIBC__
#define TGP_TLS_MODEL_ __attribute__((__tls_model__("initial-exec")))
#else
#define TGP_TLS_MODEL_
#endif

/*
 * The calling thread's counters. A slot from 1 to near_count_ is an index into near_, which saves
 * a load for the counters that most programs stay within. Any other slot is a page number in its
 * high half and an index in its low half. A NULL page means "ask the library"; page 0 always is.
 */
struct tgp_shard_pages_ {
	uintptr_t near_count_; /* raised only once near_ is set */
	uint64_t *near_;
	uint64_t *const *pages_;
};

extern TGP_EXPORT_ __thread struct tgp_shard_pages_ tgp_shard_ TGP_TLS_MODEL_;

/* A counter's handle points at its slot. */
struct tgp_counter {
	uint32_t slot_;
};

/* A @site is a static word that is zero until the library binds it. */
TGP_API_ void tgp_counter_add_slow_(uint32_t *site, const char *name, uint64_t amount) TGP_COLD_;
TGP_API_ struct tgp_gauge *tgp_gauge_bind_(struct tgp_gauge **site, const char *name) TGP_COLD_;
TGP_API_ struct tgp_string *tgp_string_bind_(struct tgp_string **site, const char *name) TGP_COLD_;

TGP_INLINE_ void tgp_slot_add_(uint32_t *tgp_site_, const char *tgp_name_, uint64_t tgp_amount_)
{
	uintptr_t tgp_slot_ = __atomic_load_n(tgp_site_, __ATOMIC_RELAXED);
	uint64_t *tgp_cell_;

	if (TGP_LIKELY_(tgp_slot_ - 1 <
			__atomic_load_n(&tgp_shard_.near_count_, __ATOMIC_RELAXED))) {
		__atomic_signal_fence(__ATOMIC_ACQUIRE);
		tgp_cell_ = __atomic_load_n(&tgp_shard_.near_, __ATOMIC_RELAXED) + tgp_slot_;
	} else {
		tgp_cell_ = __atomic_load_n(&tgp_shard_.pages_, __ATOMIC_RELAXED)[tgp_slot_ >> 16];
		if (TGP_UNLIKELY_(!tgp_cell_)) {
			tgp_counter_add_slow_(tgp_site_, tgp_name_, tgp_amount_);
			return;
		}
		tgp_cell_ += tgp_slot_ & 0xffff;
	}
#ifdef __x86_64__
	/* One instruction, so a signal handler cannot come between the load and the store. */
	__asm__ __volatile__("add{q %1, %0| %0, %1}" : "+m"(*tgp_cell_) : "er"(tgp_amount_) : "cc");
#else
	__atomic_store_n(tgp_cell_, __atomic_load_n(tgp_cell_, __ATOMIC_RELAXED) + tgp_amount_,
			 __ATOMIC_RELAXED);
#endif
}

TGP_INLINE_ void tgp_counter_add_inline_(struct tgp_counter *tgp_counter_, uint64_t tgp_amount_)
{
	if (TGP_LIKELY_(tgp_counter_))
		tgp_slot_add_(&tgp_counter_->slot_, TGP_NULL_, tgp_amount_);
}

/* The function remains, for its address and for other languages. */
#define tgp_counter_add(counter, amount) tgp_counter_add_inline_(counter, amount)

#define TGP_COUNTER_ADD_(name, amount) \
	do { \
		static uint32_t tgp_site_; \
		tgp_slot_add_(&tgp_site_, TGP_LITERAL_(name), amount); \
	} while (0)

/* The handle that this place in the code was bound to; @bind and its arguments run once. */
#define TGP_BOUND_(kind, bind, ...) \
	__extension__({ \
		static struct tgp_##kind *tgp_bound_; \
		struct tgp_##kind *tgp_handle_ = __atomic_load_n(&tgp_bound_, __ATOMIC_ACQUIRE); \
		TGP_LIKELY_(tgp_handle_) ? tgp_handle_ : bind(&tgp_bound_, __VA_ARGS__); \
	})

#define TGP_UPDATE_(kind, update, name, value) \
	update(TGP_BOUND_(kind, tgp_##kind##_bind_, TGP_LITERAL_(name)), value)

#endif /* TGP_DISABLE */

TGP_END_DECLS_

#endif
