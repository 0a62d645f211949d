libtagperf_la_SOURCES += \
	%D%/catalogue.c %D%/catalogue.h \
	%D%/change.c %D%/change.h \
	%D%/command.c %D%/command.h \
	%D%/commit.c %D%/commit.h \
	%D%/config.c %D%/config.h \
	%D%/configure.c %D%/configure.h \
	%D%/control.c %D%/control.h \
	%D%/describe.c %D%/describe.h \
	%D%/description.c \
	%D%/handle.c \
	%D%/history.c %D%/history.h \
	%D%/option.c %D%/option.h \
	%D%/plan.c %D%/plan.h \
	%D%/remote.c %D%/remote.h \
	%D%/request.c %D%/request.h \
	%D%/routing.c %D%/routing.h \
	%D%/rules.c %D%/rules.h \
	%D%/site.c \
	%D%/unmatched.c %D%/unmatched.h
