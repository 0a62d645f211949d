/* The remarks of LLVM's inliner as decisions, with a compilation for each function. */
#ifndef EXAMPLES_LLVM_DECISIONS_H
#define EXAMPLES_LLVM_DECISIONS_H

#include <llvm-c/Core.h>

/* @text is that of the one C file @path, which made @module. Both must last until the finish. */
void decisions_start(LLVMModuleRef module, const char *path, const char *text);

void decisions_take_remark(const char *remark);
void decisions_finish(void);

#endif
