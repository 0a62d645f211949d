#include "views/builtin.h"

#define COLUMN(title, width, decimals, formula) \
	{ \
		title, #width, #decimals, formula, NULL \
	}
#define TEXT(title, width, formula) \
	{ \
		title, #width, NULL, formula, "left" \
	}

#define S0 "sun.gc.generation.0.space.1"
#define S1 "sun.gc.generation.0.space.2"
#define EDEN "sun.gc.generation.0.space.0"
#define OLD "sun.gc.generation.1.space.0"
#define META "sun.gc.metaspace"
#define CCS "sun.gc.compressedclassspace"

#define CAPACITY(title, width, space) COLUMN(title "C", width, 1, space ".capacity / 1024")
#define USED(title, width, space) COLUMN(title "U", width, 1, space ".used / 1024")
#define SIZES(title, width, space) CAPACITY(title, width, space), USED(title, width, space)
#define SURVIVORS \
	CAPACITY("S0", 11, S0), CAPACITY("S1", 11, S1), USED("S0", 11, S0), USED("S1", 11, S1)

/* Not used / capacity, which can round the other way. */
#define PERCENT(title, space) \
	COLUMN(title, 6, 2, \
	       "(1 - (" space ".capacity - " space ".used) / " space ".capacity) * 100")
#define PERCENTS \
	PERCENT("S0", S0), PERCENT("S1", S1), PERCENT("E", EDEN), PERCENT("O", OLD), \
		PERCENT("M", META), PERCENT("CCS", CCS)

#define RUNS(title, width, n) COLUMN(title, width, 0, "sun.gc.collector." #n ".invocations")
#define COLLECTOR(title, width, n) \
	RUNS(title, width, n), COLUMN(title "T", 9, 3, "sun.gc.collector." #n ".time / 1e9")
#define TIME_OR_0(n) "default(sun.gc.collector." #n ".time, 0)"
/* ZGC has no collector 0. With no collector at all, the total stays unknown. */
#define FIRST_TIME \
	"default(sun.gc.collector.0.time, " \
	"0 * default(sun.gc.collector.1.time, sun.gc.collector.2.time))"
#define YOUNG COLLECTOR("YGC", 6, 0)
#define OTHER_COLLECTORS \
	COLLECTOR("FGC", 5, 1), COLLECTOR("CGC", 5, 2), \
		COLUMN("GCT", 9, 3, \
		       "(" FIRST_TIME " + " TIME_OR_0(1) " + " TIME_OR_0(2) ") / 1e9")

static const struct tgpi_column_definition class_columns[] = {
	COLUMN("Loaded", 5, 0, "java.cls.loadedClasses + java.cls.sharedLoadedClasses"),
	COLUMN("Bytes", 7, 1, "(sun.cls.loadedBytes + sun.cls.sharedLoadedBytes) / 1024"),
	COLUMN("Unloaded", 5, 0, "java.cls.unloadedClasses + java.cls.sharedUnloadedClasses"),
	COLUMN("Bytes", 7, 1, "(sun.cls.unloadedBytes + sun.cls.sharedUnloadedBytes) / 1024"),
	COLUMN("Time", 10, 2, "sun.cls.time / 1e9"),
};

static const struct tgpi_column_definition compiler_columns[] = {
	COLUMN("Compiled", 6, 0, "sun.ci.totalCompiles"),
	COLUMN("Failed", 6, 0, "sun.ci.totalBailouts"),
	COLUMN("Invalid", 6, 0, "sun.ci.totalInvalidates"),
	COLUMN("Time", 8, 2, "java.ci.totalTime / 1e9"),
	COLUMN("FailedType", 4, 0, "sun.ci.lastFailedType"),
	TEXT("FailedMethod", 1, "sun.ci.lastFailedMethod"),
};

static const struct tgpi_column_definition gc_columns[] = {
	SURVIVORS,
	SIZES("E", 12, EDEN),
	SIZES("O", 12, OLD),
	SIZES("M", 10, META),
	SIZES("CCS", 9, CCS),
	YOUNG,
	OTHER_COLLECTORS,
};

static const struct tgpi_column_definition gccause_columns[] = {
	PERCENTS,
	YOUNG,
	OTHER_COLLECTORS,
	TEXT("LGCC", 20, "sun.gc.lastCause"),
	TEXT("GCC", 20, "sun.gc.cause"),
};

static const struct tgpi_column_definition gcnew_columns[] = {
	SURVIVORS,
	COLUMN("TT", 2, 0, "sun.gc.policy.tenuringThreshold"),
	COLUMN("MTT", 2, 0, "sun.gc.policy.maxTenuringThreshold"),
	COLUMN("DSS", 11, 1, "sun.gc.policy.desiredSurvivorSize / 1024"),
	SIZES("E", 12, EDEN),
	YOUNG,
};

static const struct tgpi_column_definition gcold_columns[] = {
	SIZES("M", 10, META), SIZES("CCS", 9, CCS), SIZES("O", 12, OLD),
	RUNS("YGC", 6, 0),    OTHER_COLLECTORS,
};

static const struct tgpi_column_definition gcutil_columns[] = { PERCENTS, YOUNG, OTHER_COLLECTORS };

#define VIEW(name, description) \
	{ \
#name, description, name##_columns, TGPI_LENGTH(name##_columns) \
	}

static const struct tgpi_view_definition views[] = {
	VIEW(class, "JVM: classes loaded and unloaded"),
	VIEW(compiler, "JVM: the work of the JIT compilers"),
	VIEW(gc, "JVM: the spaces in KiB, and the collections"),
	VIEW(gccause, "JVM: gcutil, with the last and the current cause"),
	VIEW(gcnew, "JVM: the young generation"),
	VIEW(gcold, "JVM: the old generation and the metaspace"),
	VIEW(gcutil, "JVM: how full the spaces are, and the collections"),
};

const struct tgpi_view_definitions tgpi_builtin_views = { NULL, views, TGPI_LENGTH(views) };
