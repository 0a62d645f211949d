/* The first release's headers, copied on purpose: see tests/compatibility/README.md. */
/* What the other tagperf headers share. Include <tagperf.h> instead of this file. */
#ifndef TAGPERF_COMMON_H
#define TAGPERF_COMMON_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A name that ends in '_' belongs to the macros: it is frozen ABI, but not for callers to spell. */

#ifdef __cplusplus
#define TGP_BEGIN_DECLS_ extern "C" {
#define TGP_END_DECLS_ }
#define TGP_NULL_ nullptr
#define TGP_CAST_(type, value) reinterpret_cast<type>(value)
#else
#define TGP_BEGIN_DECLS_
#define TGP_END_DECLS_
#define TGP_NULL_ NULL
#define TGP_CAST_(type, value) ((type)(value))
#endif

#define TGP_EXPORT_ __attribute__((__visibility__("default")))
#define TGP_COLD_ __attribute__((__cold__))
#define TGP_PRINTF_(format, first) __attribute__((__format__(__printf__, format, first)))
#define TGP_INLINE_ \
	static __inline__ __attribute__((__always_inline__, __no_instrument_function__, __unused__))

#ifdef TGP_DISABLE
#define TGP_API_ static __inline__ __attribute__((__no_instrument_function__, __unused__))
#else
#define TGP_API_ TGP_EXPORT_
#endif

/* For a function on a fast path: its callers skip the jump through the PLT. */
#if __has_attribute(__noplt__) && !defined(TGP_DISABLE)
#define TGP_HOT_API_ TGP_API_ __attribute__((__noplt__))
#else
#define TGP_HOT_API_ TGP_API_
#endif

#define TGP_LIKELY_(condition) __builtin_expect(!!(condition), 1)
#define TGP_UNLIKELY_(condition) __builtin_expect(!!(condition), 0)

#define TGP_PASTE_NOW_(a, b) a##b
#define TGP_PASTE_(a, b) TGP_PASTE_NOW_(a, b)
#define TGP_UNIQUE_(prefix) TGP_PASTE_(prefix, __COUNTER__)

/* Sites are bound once, so what names them must be a literal. */
#define TGP_LITERAL_(text) "" text ""

#endif
