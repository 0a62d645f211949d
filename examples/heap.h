/* A Duktape heap that counts its allocations under js.heap. */
#ifndef JSRUN_HEAP_H
#define JSRUN_HEAP_H

#include <duktape.h>

/* Return: the heap's first context, or NULL if memory ran out. */
duk_context *heap_create(void);
void heap_destroy(duk_context *context);

#endif
