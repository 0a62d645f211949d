libtagperf_la_SOURCES += \
	%D%/archives.c %D%/archives.h \
	%D%/buffer.c %D%/buffer.h \
	%D%/catalogue.c %D%/catalogue.h \
	%D%/config.c %D%/config.h \
	%D%/decorators.c %D%/decorators.h \
	%D%/describe.c %D%/describe.h \
	%D%/file_name.c %D%/file_name.h \
	%D%/file_output.c %D%/file_output.h \
	%D%/hints.c %D%/hints.h \
	%D%/layout.c %D%/layout.h \
	%D%/level.h \
	%D%/log.c %D%/log.h \
	%D%/message.c %D%/message.h \
	%D%/option.c \
	%D%/output.c %D%/output.h \
	%D%/request.c %D%/request.h \
	%D%/routing.c %D%/routing.h \
	%D%/rules.c %D%/rules.h \
	%D%/selection.c %D%/selection.h \
	%D%/settings.c %D%/settings.h \
	%D%/site.c \
	%D%/span.c %D%/span.h \
	%D%/statement.c %D%/statement.h \
	%D%/tag.c %D%/tag.h \
	%D%/tagset.c %D%/tagset.h \
	%D%/unmatched.c %D%/unmatched.h \
	%D%/write.c %D%/write.h
