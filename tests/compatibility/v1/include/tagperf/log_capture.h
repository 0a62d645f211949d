/* The first release's headers, copied on purpose: see tests/compatibility/README.md. */
/*
 * How a prepared statement hands its arguments to the library: each as a 64-bit word, which is
 * cheaper to queue than a va_list is. All of it serves the macros of <tagperf/log.h>.
 */
#ifndef TAGPERF_LOG_CAPTURE_H
#define TAGPERF_LOG_CAPTURE_H

#include <tagperf/common.h>

/* For a rare format the library turns the words back into a va_list, which takes a known ABI. */
#if defined(TGP_DISABLE) || !defined(__x86_64__) || !defined(__LP64__) || \
	(defined(__cplusplus) && __cplusplus < 201703L)

#define TGP_WRITE_ tgp_log_write_

#else

TGP_BEGIN_DECLS_

/* Up to four words go in registers. */
TGP_HOT_API_ void tgp_log_write_0_(struct tgp_log_site_ *site, int level);
TGP_HOT_API_ void tgp_log_write_1_(struct tgp_log_site_ *site, int level, uint64_t a);
TGP_HOT_API_ void tgp_log_write_2_(struct tgp_log_site_ *site, int level, uint64_t a, uint64_t b);
TGP_HOT_API_ void tgp_log_write_3_(struct tgp_log_site_ *site, int level, uint64_t a, uint64_t b,
				   uint64_t c);
TGP_HOT_API_ void tgp_log_write_4_(struct tgp_log_site_ *site, int level, uint64_t a, uint64_t b,
				   uint64_t c, uint64_t d);
TGP_HOT_API_ void tgp_log_write_words_(struct tgp_log_site_ *site, int level, const uint64_t *words,
				       unsigned int count);

TGP_END_DECLS_

TGP_INLINE_ uint64_t tgp_word_of_double_(double tgp_value_)
{
	uint64_t tgp_word_;

	__builtin_memcpy(&tgp_word_, &tgp_value_, sizeof(tgp_word_));
	return tgp_word_;
}

#ifdef __cplusplus

extern "C++" {

template <typename Type_> TGP_INLINE_ uint64_t tgp_word_of_(Type_ *tgp_value_)
{
	return reinterpret_cast<uintptr_t>(tgp_value_);
}

template <typename Type_> TGP_INLINE_ uint64_t tgp_word_of_(Type_ tgp_value_)
{
	return static_cast<uint64_t>(tgp_value_);
}

TGP_INLINE_ uint64_t tgp_word_of_(decltype(nullptr))
{
	return 0;
}

TGP_INLINE_ uint64_t tgp_word_of_(double tgp_value_)
{
	return tgp_word_of_double_(tgp_value_);
}

TGP_INLINE_ uint64_t tgp_word_of_(float tgp_value_)
{
	return tgp_word_of_double_(static_cast<double>(tgp_value_));
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

template <typename... Types_>
TGP_INLINE_ void tgp_log_capture_(tgp_log_site_ *tgp_site_, int tgp_level_, const char *tgp_file_,
				  int tgp_line_, const char *tgp_format_, Types_... tgp_values_)
{
	constexpr unsigned int tgp_count_ = sizeof...(Types_);

	if constexpr (((sizeof(Types_) > sizeof(uint64_t) || __is_class(Types_) ||
			__is_union(Types_)) ||
		       ...)) {
		tgp_log_write_(tgp_site_, tgp_level_, tgp_file_, tgp_line_, tgp_format_,
			       tgp_values_...);
	} else if constexpr (tgp_count_ == 0) {
		tgp_log_write_0_(tgp_site_, tgp_level_);
	} else if constexpr (tgp_count_ == 1) {
		tgp_log_write_1_(tgp_site_, tgp_level_, tgp_word_of_(tgp_values_)...);
	} else if constexpr (tgp_count_ == 2) {
		tgp_log_write_2_(tgp_site_, tgp_level_, tgp_word_of_(tgp_values_)...);
	} else if constexpr (tgp_count_ == 3) {
		tgp_log_write_3_(tgp_site_, tgp_level_, tgp_word_of_(tgp_values_)...);
	} else if constexpr (tgp_count_ == 4) {
		tgp_log_write_4_(tgp_site_, tgp_level_, tgp_word_of_(tgp_values_)...);
	} else {
		const uint64_t tgp_words_[] = { tgp_word_of_(tgp_values_)... };

		tgp_log_write_words_(tgp_site_, tgp_level_, tgp_words_, tgp_count_);
	}
	(void)tgp_file_, (void)tgp_line_, (void)tgp_format_;
}

#pragma GCC diagnostic pop
}

/* The call that never runs is the one whose format the compiler checks. */
#define TGP_WRITE_(...) (false ? tgp_log_write_(__VA_ARGS__) : tgp_log_capture_(__VA_ARGS__))

#else

/* Arrays decay and bit-fields widen. No statement expression: it would end temporaries early. */
#define TGP_TYPE_OF_(x) __typeof__(1 ? (x) : 0)
#define TGP_IS_REAL_(x) _Generic((TGP_TYPE_OF_(x))0, float : 1, double : 1, default : 0)
#define TGP_FITS_(x) &&sizeof(TGP_TYPE_OF_(x)) <= sizeof(uint64_t)
#define TGP_WORD_(x) \
	, __builtin_choose_expr(TGP_IS_REAL_(x), \
				tgp_word_of_double_((double)__builtin_choose_expr( \
					TGP_IS_REAL_(x), 1 ? (x) : 0, 0)), \
				(uint64_t)(1 ? (x) : 0))

/* clang-format off */
#define TGP_EACH_1_(m, x) m(x)
#define TGP_EACH_2_(m, x, ...) m(x) TGP_EACH_1_(m, __VA_ARGS__)
#define TGP_EACH_3_(m, x, ...) m(x) TGP_EACH_2_(m, __VA_ARGS__)
#define TGP_EACH_4_(m, x, ...) m(x) TGP_EACH_3_(m, __VA_ARGS__)
#define TGP_EACH_5_(m, x, ...) m(x) TGP_EACH_4_(m, __VA_ARGS__)
#define TGP_EACH_6_(m, x, ...) m(x) TGP_EACH_5_(m, __VA_ARGS__)
#define TGP_EACH_7_(m, x, ...) m(x) TGP_EACH_6_(m, __VA_ARGS__)
#define TGP_EACH_8_(m, x, ...) m(x) TGP_EACH_7_(m, __VA_ARGS__)

/*
 * Picks the way to write for the number of arguments. A marker is two arguments to TGP_SECOND_;
 * with more than eight, one of the caller's own is in its place, and the default is picked.
 */
#define TGP_WRITE_(site, level, file, line, ...) \
	TGP_PICK_(__VA_ARGS__, TGP_HAS_(8), TGP_HAS_(7), TGP_HAS_(6), TGP_HAS_(5), TGP_HAS_(4), \
		  TGP_HAS_(3), TGP_HAS_(2), TGP_HAS_(1), TGP_HAS_NONE_, ~) \
	(site, level, file, line, __VA_ARGS__)
#define TGP_HAS_(count) ~, TGP_WRITE_##count##_
#define TGP_HAS_NONE_ ~, TGP_WRITE_0_
#define TGP_PICK_(format, a, b, c, d, e, f, g, h, marker, ...) TGP_SECOND_(marker, tgp_log_write_, ~)
#define TGP_SECOND_(first, second, ...) second

#define TGP_WRITE_0_(site, level, ...) \
	(0 ? tgp_log_write_(site, level, __VA_ARGS__) : tgp_log_write_0_(site, level))
#define TGP_WRITE_1_(...) TGP_WRITE_WORDS_(1, TGP_IN_REGISTERS_, __VA_ARGS__)
#define TGP_WRITE_2_(...) TGP_WRITE_WORDS_(2, TGP_IN_REGISTERS_, __VA_ARGS__)
#define TGP_WRITE_3_(...) TGP_WRITE_WORDS_(3, TGP_IN_REGISTERS_, __VA_ARGS__)
#define TGP_WRITE_4_(...) TGP_WRITE_WORDS_(4, TGP_IN_REGISTERS_, __VA_ARGS__)
#define TGP_WRITE_5_(...) TGP_WRITE_WORDS_(5, TGP_IN_AN_ARRAY_, __VA_ARGS__)
#define TGP_WRITE_6_(...) TGP_WRITE_WORDS_(6, TGP_IN_AN_ARRAY_, __VA_ARGS__)
#define TGP_WRITE_7_(...) TGP_WRITE_WORDS_(7, TGP_IN_AN_ARRAY_, __VA_ARGS__)
#define TGP_WRITE_8_(...) TGP_WRITE_WORDS_(8, TGP_IN_AN_ARRAY_, __VA_ARGS__)

#define TGP_IN_REGISTERS_(count, site, ...) tgp_log_write_##count##_(site, __VA_ARGS__)
#define TGP_IN_AN_ARRAY_(count, ...) TGP_PASS_ARRAY_(count, __VA_ARGS__)
#define TGP_PASS_ARRAY_(count, site, level, ...) \
	tgp_log_write_words_(site, level, (const uint64_t[]){ __VA_ARGS__ }, count)

/* The second call is for a long double, and is the one whose format the compiler checks. */
#define TGP_WRITE_WORDS_(count, pass, site, level, file, line, format, ...) \
	(1 TGP_EACH_##count##_(TGP_FITS_, __VA_ARGS__) \
		 ? pass(count, site, level TGP_EACH_##count##_(TGP_WORD_, __VA_ARGS__)) \
		 : tgp_log_write_(site, level, file, line, format, __VA_ARGS__))
/* clang-format on */

#endif /* __cplusplus */
#endif

#endif
