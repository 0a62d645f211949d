/* Arguments and results of every class, and frames of every shape. */
#include "traced.h"

#include <alloca.h>
#include <complex.h>
#include <errno.h>
#include <stdarg.h>
#include <stdint.h>

/* Enough for the timeline's slow path, which calls libc, to run at many a return. */
#define ROUNDS 1000

struct pair {
	long first, second;
};

struct large {
	long values[8];
};

TRACED struct pair integers(long a, long b, long c, long d, long e, long f, long g, long h, long i)
{
	return (struct pair){ a + 2 * b + 3 * c + 4 * d, 5 * e + 6 * f + 7 * g + 8 * h + 9 * i };
}

TRACED double complex floats(double a, double b, double c, double d, double e, double f, double g,
			     double h)
{
	return (a + 2 * b + 3 * c + 4 * d) + (5 * e + 6 * f + 7 * g + 8 * h) * I;
}

TRACED long double complex extended(long double a, long double b)
{
	return 2 * a + 3 * b * I;
}

TRACED struct large in_memory(long last)
{
	return (struct large){ .values[7] = last };
}

TRACED double variadic(int count, ...)
{
	va_list arguments;
	double sum = 0;

	va_start(arguments, count);
	while (count--)
		sum = 10 * sum + va_arg(arguments, double);
	va_end(arguments);
	return sum;
}

TRACED void scalars(void)
{
	errno = EDOM;
	for (int i = 0; i < ROUNDS; i++) {
		struct pair pair = integers(1, 2, 3, 4, 5, 6, 7, 8, 9);

		assert(pair.first == 30 && pair.second == 255);
		assert(floats(1, 2, 3, 4, 5, 6, 7, 8) == 30 + 174 * I);
		assert(extended(1, 2) == 2 + 6 * I);
		assert(in_memory(i).values[7] == i);
		assert(variadic(3, 1.0, 2.0, 3.0) == 123);
	}
	assert(errno == EDOM);
}

#ifdef __x86_64__
#define WIDE(feature) __attribute__((target(feature)))
#define HAS(feature) __builtin_cpu_supports(feature)
#else
#define WIDE(feature)
#define HAS(feature) 1
#endif

#define VECTOR_CASE(name, lanes, feature) \
	typedef double name##_vector __attribute__((vector_size(8 * (lanes)))); \
	WIDE(feature) \
	TRACED name##_vector name##_sum(name##_vector a, name##_vector b, name##_vector c, \
					name##_vector d, name##_vector e, name##_vector f, \
					name##_vector g, name##_vector h) \
	{ \
		return a + b + c + d + e + f + g + h; \
	} \
	WIDE(feature) TRACED void name(void) \
	{ \
		for (int i = 0; i < ROUNDS; i++) { \
			name##_vector one = (name##_vector){ 0 } + 1; \
			name##_vector sum = name##_sum(one, one, one, one, one, one, one, one); \
\
			for (int lane = 0; lane < (lanes); lane++) \
				assert(sum[lane] == 8); \
		} \
	}

VECTOR_CASE(narrow, 2, "sse2")
VECTOR_CASE(wide, 4, "avx")
VECTOR_CASE(widest, 8, "avx512f")

#ifdef __ARM_FEATURE_SVE
#include <arm_sve.h>

TRACED svint64_t scalable_sum(svbool_t lanes, svint64_t a, svint64_t b)
{
	return svadd_z(lanes, a, b);
}

TRACED void scalable(void)
{
	for (int i = 0; i < ROUNDS; i++) {
		svint64_t sum = scalable_sum(svptrue_b64(), svdup_s64(1), svdup_s64(2));

		assert(svaddv(svptrue_b64(), sum) == 3 * (int64_t)svcntd());
	}
}
#endif

TRACED void vectors(void)
{
#ifdef __ARM_FEATURE_SVE
	scalable();
#endif
	narrow();
	if (HAS("avx"))
		wide();
	if (HAS("avx512f"))
		widest();
}

TRACED void use(void *aligned, ...)
{
	assert((uintptr_t)aligned % 64 == 0);
}

TRACED void aligned(void)
{
	_Alignas(64) char buffer[64];

	use(buffer);
}

/* gcc aligns the stack before it makes the frame of these two: through r10, and through r13. */
TRACED int aligned_with_alloca(int depth)
{
	_Alignas(64) char buffer[64];

	use(buffer, alloca((size_t)depth + 1));
	if (depth)
		assert(aligned_with_alloca(depth - 1) == depth - 1);
	return depth;
}

TRACED void aligned_with_tail_call(void (*next)(void))
{
	{
		_Alignas(64) char buffer[64];

		use(buffer, 1, 2, 3, 4, 5, 6, 7, 8, 9);
	}
	next();
}

TRACED int enclosing(int outer)
{
#ifdef __clang__
	return outer + 1;
#else
	__attribute__((noipa)) int nested(int inner)
	{
		return outer + inner;
	}

	return nested(1);
#endif
}

TRACED void frames(void)
{
	for (size_t shift = 0; shift < 8; shift++) {
		*(volatile char *)alloca(1) = 0;
		assert(aligned_with_alloca(2) == 2);
		aligned_with_tail_call(aligned);
		assert(enclosing(41) == 42);
	}
}

int main(int argc, char **argv)
{
	RUN_IF_NAMED(scalars)
	RUN_IF_NAMED(vectors)
	RUN_IF_NAMED(frames)
	return 2;
}
