/* What busy.c and its test agree on. */
#ifndef TESTS_FAULTS_BUSY_H
#define TESTS_FAULTS_BUSY_H

#define BUSY_LEAVES 256
#define BUSY_WORKERS 3
#define BUSY_FORKS 40

/* ThreadSanitizer lets the child of a process with threads start none. */
#ifdef __SANITIZE_THREAD__
#define BUSY_CHILD_IS_ASYNC 0
#else
#define BUSY_CHILD_IS_ASYNC 1
#endif

#endif
