#include "base/region_copy.h"

#include "base/compiler.h"
#include "base/trace_format.h"
#include <string.h>
#include <unistd.h>

/* In rising order, so that a count is never ahead of what it counts. */
void tgpi_region_copy(void *to, const void *from, size_t size)
{
	for (size_t i = 0; i < size / sizeof(uint64_t); i++)
		((uint64_t *)to)[i] = TGPI_LOAD_ACQUIRE(((const uint64_t *)from)[i]);
}

/* The other threads are gone, and their calls will never end. */
static void adopt_stack(struct tgpi_stack_record *stack, pid_t old_tid)
{
	stack->tid = stack->tid == old_tid ? gettid() : 0;
	if (!stack->tid)
		memset(stack->frames, 0, stack->record.size - sizeof(*stack));
}

static void adopt_call_stack(struct tgpi_call_stack_record *stack, pid_t old_tid)
{
	if (stack->tid == old_tid)
		stack->tid = gettid();
	else if (stack->tid)
		memset(stack->frames, 0, stack->record.size - sizeof(*stack));
}

void tgpi_region_copy_adopt(struct tgpi_region_header *header, size_t used, pid_t old_tid)
{
	char *base = (char *)header;

	header->pid = getpid();
	header->exit_ticks = 0;
	/* As in any child: log sites ask the library again, and requests stay with the parent. */
	memset(base + header->levels_offset, 0, header->records_offset - header->levels_offset);
	for (size_t offset = header->records_offset; offset < used;) {
		struct tgpi_record *record = (void *)(base + offset);

		if (record->type == TGPI_RECORD_STACK)
			adopt_stack((void *)record, old_tid);
		if (record->type == TGPI_RECORD_CALL_STACK)
			adopt_call_stack((void *)record, old_tid);
		if (record->type == TGPI_RECORD_JOURNAL)
			record->type = TGPI_RECORD_UNUSED;
		offset += record->size;
	}
}
