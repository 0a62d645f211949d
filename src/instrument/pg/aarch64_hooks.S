/* _mcount() and the way back from a detour. Compilers treat the first as any other call. */
#include "instrument/pg/machine.h"

#ifdef TGPI_PG_AARCH64

#define SP_COLUMN 31
#define RETURN_COLUMN 30
#define STUB_REGISTER 30
#include "instrument/pg/stubs.inc"

/* The results' registers, and those that the vector calling conventions let a caller rely on. */
#define VECTORS 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23
#define VECTOR_COUNT 24
#define PREDICATES 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
#define FRAME_SIZE (16 + 8 * 16)

	.arch_extension sve

	.macro move_integers operation
	\operation x0, x1, [x29, 16]
	\operation x2, x3, [x29, 32]
	\operation x4, x5, [x29, 48]
	\operation x6, x7, [x29, 64]
	\operation x8, x9, [x29, 80]
	\operation x10, x11, [x29, 96]
	\operation x12, x13, [x29, 112]
	\operation x14, x15, [x29, 128]
	.endm

	.macro move_vectors operation
	adrp x16, tgpi_pg_has_sve
	ldrb w16, [x16, :lo12:tgpi_pg_has_sve]
	cbnz w16, 1f
	sub sp, x29, 16 * VECTOR_COUNT
	.irp n, VECTORS
	\operation q\n, [sp, 16 * \n]
	.endr
	b 2f
1:	addvl sp, x29, -(VECTOR_COUNT + 2)
	.irp n, PREDICATES
	\operation p\n, [sp, \n, mul vl]
	.endr
	.irp n, VECTORS
	\operation z\n, [sp, \n + 2, mul vl]
	.endr
2:
	.endm

	.text

	.p2align 4
	function _mcount
	mov x0, x30
	mov x1, x29
	b tgpi_pg_enter_with_frame
	end _mcount

	.p2align 4
	.hidden tgpi_pg_probe
	function tgpi_pg_probe
	make_frame 16
	bl _mcount
	drop_frame 16
	ret
	end tgpi_pg_probe

/* x30 still holds the stub's address. */
	.p2align 4
	.type come_back, %function
come_back:
	.cfi_startproc
	make_frame FRAME_SIZE
	move_integers stp
	move_vectors str
	mov x0, x30
	ldr x1, [x29]
	and x1, x1, ~7
	sub x1, x1, 8
	bl tgpi_pg_leave
	str x0, [x29, 8]
	move_vectors ldr
	move_integers ldp
	drop_frame FRAME_SIZE
	ret
	end come_back

	.macro stub
	b come_back
	brk 0
	.endm

/* The kernel's way out of a signal handler starts with: mov x8, __NR_rt_sigreturn */
#define SIGRETURN 0x68, 0x11, 0x80, 0xd2

	.balign GROUP_SIZE
	.hidden tgpi_detours
	function tgpi_detours
	unwind_to_real_caller
	/* libgcc finds a signal's context at the CFA, so there it must not be off. */
	.cfi_escape DW_CFA_def_cfa_expression, TABLE_ENTRY_LENGTH + 15, TABLE_ENTRY, DW_OP_deref, \
		DW_OP_deref_size, 4, DW_OP_const4u, SIGRETURN, DW_OP_ne, \
		DW_OP_const1u, CFA_SKEW, DW_OP_mul, DW_OP_breg(SP_COLUMN), 0, DW_OP_plus
	all_stubs
	end tgpi_detours

#endif

	.section .note.GNU-stack, "", %progbits
