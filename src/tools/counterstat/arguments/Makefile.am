counterstat_SOURCES += \
	%D%/arguments.c %D%/arguments.h \
	%D%/combinations.c %D%/combinations.h \
	%D%/help.c %D%/help.h
