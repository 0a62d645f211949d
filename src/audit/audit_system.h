/*
 * The audit module's system calls. It lives in a namespace of its own, where linking libc would
 * load a second copy into every process; that is left to the architectures that are not here.
 */
#ifndef TGPI_AUDIT_SYSTEM_H
#define TGPI_AUDIT_SYSTEM_H

#include <errno.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Return: the result, or -errno. */
static inline long tgpi_system_call(long number, const long arguments[6])
{
#if defined(__x86_64__) && defined(__LP64__)
	register long r10 __asm__("r10") = arguments[3];
	register long r8 __asm__("r8") = arguments[4];
	register long r9 __asm__("r9") = arguments[5];

	__asm__ volatile("syscall"
			 : "+a"(number)
			 : "D"(arguments[0]), "S"(arguments[1]), "d"(arguments[2]), "r"(r10),
			   "r"(r8), "r"(r9)
			 : "rcx", "r11", "memory");
	return number;
#else
	long result = syscall(number, arguments[0], arguments[1], arguments[2], arguments[3],
			      arguments[4], arguments[5]);

	return result == -1 ? -errno : result;
#endif
}

#define TGPI_SYSTEM_CALL(name, ...) tgpi_system_call(SYS_##name, (const long[6]){ __VA_ARGS__ })

static inline uint64_t tgpi_system_clock_ns(clockid_t clock)
{
	long now[2] = { 0 }; /* the kernel's timespec, whatever size libc gives time_t */

	TGPI_SYSTEM_CALL(clock_gettime, clock, (long)now);
	return (uint64_t)now[0] * 1000000000 + (uint64_t)now[1];
}

#endif
