# These use the copy that tests/usage installs.
if !SANITIZED
if BUILD_EXAMPLES
TESTS += %D%/examples.sh %D%/references.sh
AM_TESTS_ENVIRONMENT += export BIN_DIR='$(bindir)' LIB_DIR='$(libdir)' MAN_DIR='$(mandir)' \
	PKGCONFIG_DIR='$(pkgconfigdir)';
endif
endif

EXTRA_DIST += \
	%D%/common.sh \
	%D%/examples.sh \
	%D%/exceptions.txt \
	%D%/extract.awk \
	%D%/programs/App.java \
	%D%/programs/app.c \
	%D%/programs/surroundings.h \
	%D%/references.sh \
	%D%/stand_ins.sh
