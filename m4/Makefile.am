aclocaldir = $(datadir)/aclocal
dist_aclocal_DATA = %D%/tagperf.m4
