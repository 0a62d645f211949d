/*
 * Tying a JVM to its hsperfdata file. The proof is its writable mapping: a pid may be reused, and
 * testing the file's flock() means taking it, which makes a starting JVM give the file up. So the
 * lock is the last resort, for a finished file whose writer we cannot see.
 */
#ifndef TGPI_READER_JVM_H
#define TGPI_READER_JVM_H

#include <stdbool.h>
#include <sys/types.h>
#include <tagperf/snapshot.h>

/* One line of /proc/PID/maps. */
struct tgpi_mapping {
	unsigned long start;
	unsigned long end;
	char file_id[48]; /* the device and the inode */
};

struct tgpi_jvm {
	pid_t pid;   /* 0 if it is unknown */
	int process; /* its folder in /proc, which never comes to mean another process; or -1 */
	struct tgpi_mapping mapping;
	enum tgp_state state;
};

/* Return: a descriptor of @pid's file, -ENODATA or another -errno. */
int tgpi_jvm_from_pid(pid_t pid, struct tgpi_jvm *out);

/* Find out who writes the file @fd, if anybody does. */
void tgpi_jvm_from_file(int fd, struct tgpi_jvm *out);

/* Return: 0 or -errno. */
int tgpi_jvm_update_state(struct tgpi_jvm *jvm, int fd);

void tgpi_jvm_release(struct tgpi_jvm *jvm);

#endif
