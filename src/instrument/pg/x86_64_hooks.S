/* mcount() and the way back from a detour. Both keep all registers but wide scratch vectors. */
#include "instrument/pg/x86_64.h"

#ifdef TGPI_PG_X86_64

#define SP_COLUMN 7
#define RETURN_COLUMN 16
#define STUB_REGISTER 16
#include "instrument/pg/stubs.inc"

#define XSAVE_HEADER 512

/* Below rbp. More than the System V ABI needs, since a function may have ms_abi or be clang's own. */
#define SAVED_R10 -64
#define SAVED_UPPER_MASK -80
#define SAVED_XMM -336

/*
 * Set eax to what xsave must keep, which is nothing if no argument has a bit set above its lowest
 * 128. xgetbv could tell, but takes some processors longer than all the rest of a hook.
 */
	.macro find_upper_parts_in_use
	mov tgpi_pg_upper_mask(%rip), %eax
	cmp $1 << TGPI_YMM_UPPER, %eax
	jb 5f
	ja 3f
	vorps %ymm0, %ymm1, %ymm15
	.irp n, 2, 3, 4, 5, 6, 7
	vorps %ymm\n, %ymm15, %ymm15
	.endr
	vextractf128 $1, %ymm15, %xmm15
	vptest %xmm15, %xmm15
	jmp 4f
3:	vpord %zmm0, %zmm1, %zmm16
	.irp n, 2, 3, 4, 5, 6, 7
	vpord %zmm\n, %zmm16, %zmm16
	.endr
	vptestmq %zmm16, %zmm16, %k1
	kmovw %k1, %ecx
	test $0xfc, %cl
4:	jnz 5f
	vzeroupper
	xor %eax, %eax
5:
	.endm

/*
 * SSE code leaves the vectors' upper parts alone, but libc's vzeroupper does not. They are seldom in
 * use, which spares most calls the slow xsave. The x87 stack stays as it is: no hook computes there.
 */
	.macro save_registers
	push %rbp
	.cfi_adjust_cfa_offset 8
	.cfi_offset %rbp, -16
	mov %rsp, %rbp
	.cfi_def_cfa_register %rbp
	.irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11
	push %\register
	.endr
	lea SAVED_XMM(%rbp), %rsp
	and $-64, %rsp
	.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	movups %xmm\n, SAVED_XMM + 16 * \n(%rbp)
	.endr
	find_upper_parts_in_use
	mov %eax, SAVED_UPPER_MASK(%rbp)
	test %eax, %eax
	jz 2f
	sub tgpi_pg_xsave_size(%rip), %rsp
	xor %edx, %edx
	.irp n, 0, 1, 2, 3, 4, 5, 6, 7
	mov %rdx, XSAVE_HEADER + 8 * \n(%rsp)
	.endr
	xsave (%rsp)
	vzeroupper
2:
	.endm

	.macro restore_registers
	mov SAVED_UPPER_MASK(%rbp), %eax
	.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	movups SAVED_XMM + 16 * \n(%rbp), %xmm\n
	.endr
	test %eax, %eax
	jz 1f
	xor %edx, %edx
	xrstor (%rsp)
1:	lea -72(%rbp), %rsp
	.irp register, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax
	pop %\register
	.endr
	pop %rbp
	.cfi_def_cfa %rsp, 8
	.cfi_restore %rbp
	.endm

/* The constructors of other libraries run before ours, so the first call does the waking. */
	.macro return_unless_awake
	cmpb $0, tgpi_pg_is_awake(%rip)
	jne 1f
	call wake
	cmpb $0, tgpi_pg_is_awake(%rip)
	jne 1f
	ret
1:
	.endm

	.text

	.type wake, %function
wake:
	.cfi_startproc
	save_registers
	call tgpi_pg_wake
	restore_registers
	ret
	end wake

/* Called after the function has set up its frame. */
	.p2align 4
	function mcount
	return_unless_awake
	save_registers
	mov 8(%rbp), %rdi
	mov (%rbp), %rsi
	mov SAVED_R10(%rbp), %rdx
	mov %r13, %rcx
	call tgpi_pg_enter_with_frame
	restore_registers
	ret
	end mcount

	.globl _mcount
	.set _mcount, mcount

/* -mfentry: called before the function does anything else. */
	.p2align 4
	function __fentry__
	return_unless_awake
	save_registers
	mov 8(%rbp), %rdi
	lea 16(%rbp), %rsi
	call tgpi_pg_enter_without_frame
	restore_registers
	ret
	end __fentry__

	.p2align 4
	.hidden tgpi_pg_probe
	function tgpi_pg_probe
	push %rbp
	.cfi_adjust_cfa_offset 8
	.cfi_offset %rbp, -16
	mov %rsp, %rbp
	call *mcount@GOTPCREL(%rip)
	pop %rbp
	.cfi_def_cfa_offset 8
	ret
	end tgpi_pg_probe

/*
 * The stub's address is still in the slot, which the red zone keeps from signal handlers. It ends
 * with a jump, since a second ret would put the processor's prediction of returns out of step.
 */
	.p2align 4
	.type come_back, %function
come_back:
	.cfi_startproc
	.cfi_def_cfa_offset 0
	sub $8, %rsp
	.cfi_def_cfa_offset 8
	save_registers
	mov 8(%rbp), %rdi
	lea 8(%rbp), %rsi
	call tgpi_pg_leave
	mov %rax, 8(%rbp)
	restore_registers
	add $8, %rsp
	.cfi_def_cfa_offset 0
	jmp *-8(%rsp)
	end come_back

	.macro stub
	.byte 0xe9 /* jmp, in its long form */
	.long come_back - . - 4
	.byte 0xcc, 0xcc, 0xcc
	.endm

	.balign GROUP_SIZE
	.hidden tgpi_detours
	function tgpi_detours
	unwind_to_real_caller
	all_stubs
	end tgpi_detours

#endif

	.section .note.GNU-stack, "", %progbits
