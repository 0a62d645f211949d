libtagperf_la_SOURCES += \
	%D%/archives.c %D%/archives.h \
	%D%/calendar.c %D%/calendar.h \
	%D%/callback_output.c %D%/callback_output.h \
	%D%/columns.c %D%/columns.h \
	%D%/daemon_output.c %D%/daemon_output.h \
	%D%/datagram.c %D%/datagram.h \
	%D%/decorators.c %D%/decorators.h \
	%D%/delivery.c %D%/delivery.h \
	%D%/file.h \
	%D%/file_name.c %D%/file_name.h \
	%D%/file_output.c %D%/file_output.h \
	%D%/file_survey.c %D%/file_survey.h \
	%D%/json_layout.c %D%/json_layout.h \
	%D%/layout.c %D%/layout.h \
	%D%/message.c %D%/message.h \
	%D%/output.c %D%/output.h \
	%D%/pending.c %D%/pending.h \
	%D%/settings.c %D%/settings.h \
	%D%/setup.c %D%/setup.h \
	%D%/target.c %D%/target.h \
	%D%/terminal.c %D%/terminal.h \
	%D%/timestamp.c %D%/timestamp.h
