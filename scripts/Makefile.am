EXTRA_DIST += %D%/abi %D%/bench %D%/check %D%/common.sh %D%/demo %D%/layers %D%/lint
EXTRA_DIST += %D%/ports
EXTRA_DIST += %D%/try-install
EXTRA_DIST += %D%/fuzz %D%/soak
