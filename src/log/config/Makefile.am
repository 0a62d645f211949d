libtagperf_la_SOURCES += \
	%D%/catalogue.c %D%/catalogue.h \
	%D%/config.c %D%/config.h \
	%D%/describe.c %D%/describe.h \
	%D%/handle.c \
	%D%/option.c \
	%D%/request.c %D%/request.h \
	%D%/routing.c %D%/routing.h \
	%D%/rules.c %D%/rules.h \
	%D%/site.c \
	%D%/unmatched.c %D%/unmatched.h
