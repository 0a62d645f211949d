/* Macros for a function in assembly, with its unwind information. */
	.macro function name
	.globl \name
	.type \name, %function
\name:
	.cfi_startproc
	.endm

	.macro end name
	.cfi_endproc
	.size \name, . - \name
	.endm

#ifdef TGPI_PG_AARCH64
	.macro make_frame size
	stp x29, x30, [sp, -\size]!
	.cfi_def_cfa_offset \size
	.cfi_offset x29, -\size
	.cfi_offset x30, -\size + 8
	mov x29, sp
	.cfi_def_cfa_register x29
	.endm

	.macro drop_frame size
	mov sp, x29
	ldp x29, x30, [sp], \size
	.cfi_def_cfa sp, 0
	.cfi_restore x29
	.cfi_restore x30
	.endm
#endif
