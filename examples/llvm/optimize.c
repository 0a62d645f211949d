/*
 * A compiler driver on LLVM's C API, which posts its passes as phases and the inliner's remarks as
 * decisions. docs/compilers.md shows how to run it.
 */
#include "decisions.h"
#include <err.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdlib.h>
#include <tagperf.h>

static const char *const simplifying_passes[] = { "sroa", "early-cse", "simplifycfg", NULL };
static const char *const inlining_passes[] = { "inline", "globaldce", NULL };
static const char *const cleaning_passes[] = { "instcombine", "gvn", "adce", NULL };

static LLVMMemoryBufferRef read_file(const char *path)
{
	LLVMMemoryBufferRef buffer;
	char *message;

	if (LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &message))
		errx(EXIT_FAILURE, "%s: %s", path, message);
	return buffer;
}

static LLVMModuleRef parse(struct tgp_compilation *compilation, LLVMContextRef context)
{
	PERF_PHASE_SCOPE(compilation, TGP_PHASE("parse"), 1);
	LLVMModuleRef module;
	char *message;

	if (LLVMParseIRInContext(context, read_file(compilation->name), &module, &message))
		errx(EXIT_FAILURE, "%s", message);
	return module;
}

/* The other way to post a phase: with a name that is no literal, and afterwards. */
static void run_pass(struct tgp_compilation *compilation, LLVMModuleRef module, const char *name)
{
	LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
	struct tgp_phase *phase = NULL;

	tgp_phase_register(name, &phase);

	struct tgp_ticks start = tgp_ticks_now();
	LLVMErrorRef error = LLVMRunPasses(module, name, NULL, options);

	tgp_phase_post(compilation, phase, 2, &start);
	if (error)
		errx(EXIT_FAILURE, "%s", LLVMGetErrorMessage(error));
	LLVMDisposePassBuilderOptions(options);
}

static void run_stage(struct tgp_compilation *compilation, LLVMModuleRef module,
		      struct tgp_phase *stage, const char *const *passes)
{
	PERF_PHASE_SCOPE(compilation, stage, 1);

	for (; *passes; passes++)
		run_pass(compilation, module, *passes);
}

static void take_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *context)
{
	char *text = LLVMGetDiagInfoDescription(diagnostic);

	(void)context;
	if (LLVMGetDiagInfoSeverity(diagnostic) != LLVMDSRemark)
		warnx("%s", text);
	else if (tgp_inlining_enabled())
		decisions_take_remark(text);
	LLVMDisposeMessage(text);
}

int main(int argc, char **argv)
{
	static const char *const llvm_options[] = { "optimize", "-pass-remarks=^inline$",
						    "-pass-remarks-missed=^inline$" };

	if (argc != 4)
		errx(2,
		     "give the IR that clang -g made of a C file, that file, and a file for the result");
	LLVMParseCommandLineOptions(3, llvm_options, NULL);

	/* Passes run on the whole module, so it is a compilation beside those of its functions. */
	struct tgp_compilation compilation = tgp_compilation_make(0, argv[1], "llvm");
	LLVMMemoryBufferRef source = read_file(argv[2]);
	LLVMContextRef context = LLVMContextCreate();
	LLVMModuleRef module = parse(&compilation, context);
	char *message;

	decisions_start(module, argv[2], LLVMGetBufferStart(source));
	LLVMContextSetDiagnosticHandler(context, take_diagnostic, NULL);
	run_stage(&compilation, module, TGP_PHASE("simplify"), simplifying_passes);
	run_stage(&compilation, module, TGP_PHASE("expand"), inlining_passes);
	run_stage(&compilation, module, TGP_PHASE("tidy"), cleaning_passes);
	if (LLVMPrintModuleToFile(module, argv[3], &message))
		errx(EXIT_FAILURE, "%s: %s", argv[3], message);
	decisions_finish();
	LLVMDisposeModule(module);
	LLVMContextDispose(context);
	LLVMDisposeMemoryBuffer(source);
	return EXIT_SUCCESS;
}
