libcommon_la_SOURCES += \
	%D%/compiler.c \
	%D%/profile.c %D%/profile.h \
	%D%/put.c %D%/put.h \
	%D%/sections.c \
	%D%/trace.c
