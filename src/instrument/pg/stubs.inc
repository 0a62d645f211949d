/*
 * The stubs, for any machine. The includer defines the macro "stub", and the DWARF numbers
 * SP_COLUMN, RETURN_COLUMN and STUB_REGISTER, which holds a stub's address.
 */
#include "instrument/pg/functions.inc"

#define DW_CFA_def_cfa_expression 0x0f
#define DW_CFA_expression 0x10
#define DW_CFA_val_expression 0x16
#define DW_OP_deref 0x06
#define DW_OP_const1u 0x08
#define DW_OP_const2s 0x0b
#define DW_OP_const4u 0x0c
#define DW_OP_dup 0x12
#define DW_OP_and 0x1a
#define DW_OP_mul 0x1e
#define DW_OP_plus 0x22
#define DW_OP_ne 0x2e
#define DW_OP_breg(number) (0x70 + (number))
#define DW_OP_deref_size 0x94

#define GROUP_SIZE (TGPI_DETOUR_GROUP * TGPI_DETOUR_SIZE)

/*
 * Where the stub's real return address is. An expression cannot name the table, so each group of
 * stubs starts with the distance to it.
 */
#define TABLE_ENTRY \
	DW_OP_breg(STUB_REGISTER), 0, DW_OP_dup, \
	DW_OP_const2s, (-GROUP_SIZE & 0xff), ((-GROUP_SIZE >> 8) & 0xff), DW_OP_and, \
	DW_OP_deref, DW_OP_plus
#define TABLE_ENTRY_LENGTH 9

/*
 * A stub has no frame. But libgcc tells frames apart by their CFA, and would take the stub for the
 * caller that catches an exception. So the CFA is a little off, and the stack pointer has a rule.
 */
#define CFA_SKEW 8

	.macro unwind_to_real_caller
	.cfi_def_cfa SP_COLUMN, CFA_SKEW
	.cfi_escape DW_CFA_val_expression, SP_COLUMN, 2, DW_OP_breg(SP_COLUMN), 0
	.cfi_escape DW_CFA_expression, RETURN_COLUMN, TABLE_ENTRY_LENGTH, TABLE_ENTRY
	.endm

	.macro all_stubs
	.rept TGPI_DETOURS / TGPI_DETOUR_GROUP
	.quad tgpi_detour_targets + (. - tgpi_detours) - .
	.rept TGPI_DETOUR_GROUP - 1
	stub
	.endr
	.endr
	.endm
