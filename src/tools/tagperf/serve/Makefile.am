tagperf_SOURCES += \
	%D%/address.c %D%/address.h \
	%D%/api.c %D%/api.h \
	%D%/catalogue.c %D%/catalogue.h \
	%D%/clients.c %D%/clients.h \
	%D%/hosts.c %D%/hosts.h \
	%D%/http.c %D%/http.h \
	%D%/metrics.c %D%/metrics.h \
	%D%/origin.c %D%/origin.h \
	%D%/request.c %D%/request.h \
	%D%/routes.c %D%/routes.h \
	%D%/sample.c %D%/sample.h \
	%D%/serve.c \
	%D%/store.c %D%/store.h
