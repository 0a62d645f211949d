EXTRA_DIST += %D%/symbols.h
