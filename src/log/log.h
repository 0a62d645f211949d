/* Logging's part in the life of the process. All of it keeps errno. */
#ifndef TGPI_LOG_LOG_H
#define TGPI_LOG_LOG_H

/* Set up the default outputs and the library's own tag sets. Called once, before the rest. */
void tgpi_log_start(void);

/* The pthread_atfork() handlers. Logging's locks are taken before the one of base/lock.h. */
void tgpi_log_before_fork(void);
void tgpi_log_after_fork_in_parent(void);
void tgpi_log_after_fork_in_child(void);

/* The last thing at exit. Other threads may still log afterwards. */
void tgpi_log_at_exit(void);

#endif
