counterstat_SOURCES += %D%/top.h
if BUILD_TOP
counterstat_SOURCES += \
	%D%/cells.c %D%/cells.h \
	%D%/draw.c %D%/draw.h \
	%D%/draw_list.c %D%/draw_list.h \
	%D%/folds.c %D%/folds.h \
	%D%/history.c %D%/history.h \
	%D%/keys.c %D%/keys.h \
	%D%/messages.c %D%/messages.h \
	%D%/model.c %D%/model.h \
	%D%/outline.c %D%/outline.h \
	%D%/terminal.c %D%/terminal.h \
	%D%/top.c
counterstat_CPPFLAGS += $(NCURSES_CFLAGS)
counterstat_LDADD += $(NCURSES_LIBS)
else
counterstat_SOURCES += %D%/absent.c
endif
