/* See loader.c. A sanitizer calls dlsym() before it starts. */
#include "instrument/pg/machine.h"

#if defined(TGPI_PG) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#include "instrument/pg/functions.inc"

#ifdef TGPI_PG_X86_64
	.macro before_loader name, number
	function \name
	.irp register, rdi, rsi, rdx
	push %\register
	.cfi_adjust_cfa_offset 8
	.endr
	lea 24(%rsp), %rdi
	mov $\number, %esi
	call tgpi_pg_before_loader
	.irp register, rdx, rsi, rdi
	pop %\register
	.cfi_adjust_cfa_offset -8
	.endr
	jmp *%rax
	end \name
	.endm
#else
	.macro before_loader name, number
	function \name
	make_frame 48
	stp x0, x1, [sp, 16]
	str x2, [sp, 32]
	add x0, sp, 8
	mov w1, \number
	bl tgpi_pg_before_loader
	mov x16, x0
	ldp x0, x1, [sp, 16]
	ldr x2, [sp, 32]
	drop_frame 48
	br x16
	end \name
	.endm
#endif

	.text
	before_loader dlsym, TGPI_DLSYM
	before_loader dlopen, TGPI_DLOPEN
	before_loader dlmopen, TGPI_DLMOPEN

#endif

	.section .note.GNU-stack, "", %progbits
