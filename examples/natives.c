#include "natives.h"

#include <stdio.h>
#include <tagperf.h>

static duk_ret_t native_print(duk_context *context)
{
	PERF_COUNTER_SCOPE("js.native.print");
	duk_idx_t count = duk_get_top(context);
	duk_size_t length;

	duk_push_string(context, " ");
	duk_insert(context, 0);
	duk_join(context, count);

	const char *text = duk_get_lstring(context, -1, &length);

	fwrite(text, 1, length, stdout);
	putchar('\n');
	return 0;
}

/*
 * Duktape throws with longjmp(), which skips the end of the scope. That needs no care here:
 * tagperf closes the scope when it notices, and reports the call as abandoned.
 */
static duk_ret_t native_assert(duk_context *context)
{
	PERF_COUNTER_SCOPE("js.native.assert");

	if (!duk_to_boolean(context, 0))
		return duk_generic_error(context, "%s",
					 duk_opt_string(context, 1, "assertion failed"));
	return 0;
}

void natives_define(duk_context *context)
{
	duk_push_c_function(context, native_print, DUK_VARARGS);
	duk_put_global_string(context, "print");
	duk_push_c_function(context, native_assert, 2);
	duk_put_global_string(context, "assert");
}
