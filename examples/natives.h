/* The functions that scripts can call: print(values...) and assert(condition, message). */
#ifndef JSRUN_NATIVES_H
#define JSRUN_NATIVES_H

#include <duktape.h>

void natives_define(duk_context *context);

#endif
