#include "tools/tagperf/record/program.h"

#include "tools/common/usage.h"
#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

static bool can_be_run(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

char *program_find(const char *name)
{
	if (strchr(name, '/'))
		return allocated(strdup(name));

	const char *list = getenv("PATH");
	char *copy = allocated(strdup(list ? list : "/bin:/usr/bin")), *rest = copy, *found = NULL;

	for (const char *folder; !found && (folder = strsep(&rest, ":"));) {
		char *path = text_of("%s/%s", *folder ? folder : ".", name);

		if (can_be_run(path))
			found = path;
		else
			free(path);
	}
	free(copy);
	return found;
}

static bool gains_privileges(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 &&
	       ((status.st_mode & S_ISUID && status.st_uid != getuid()) ||
		(status.st_mode & S_ISGID && status.st_gid != getgid()) ||
		(getuid() != 0 && getxattr(path, "security.capability", NULL, 0) > 0));
}

static bool lacks_interpreter(Elf *elf)
{
	size_t count;
	GElf_Phdr header;

	if (elf_kind(elf) != ELF_K_ELF || elf_getphdrnum(elf, &count) < 0)
		return false;
	for (int i = 0; (size_t)i < count; i++)
		if (!gelf_getphdr(elf, i, &header) || header.p_type == PT_INTERP)
			return false;
	return true;
}

static bool is_static(const char *path)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);

	if (fd < 0)
		return false;
	elf_version(EV_CURRENT);

	Elf *elf = elf_begin(fd, ELF_C_READ, NULL);
	bool result = lacks_interpreter(elf);

	elf_end(elf);
	close(fd);
	return result;
}

const char *program_obstacle(const char *name)
{
	char *path = program_find(name);
	const char *obstacle = NULL;

	if (path && gains_privileges(path))
		obstacle = "it is setuid, setgid or has capabilities, so nothing can be preloaded; "
			   "record a copy without them";
	else if (path && is_static(path))
		obstacle = "it is statically linked, so nothing can be preloaded; "
			   "link it dynamically, or with libtagperf-instrument";
	free(path);
	return obstacle;
}
