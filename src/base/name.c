#include "base/name.h"

#include "base/format.h"

const char *tgpi_name_fault(const char *name)
{
	if (!*name)
		return "the name is empty";
	for (size_t i = 0; name[i]; i++) {
		if (i == TGPI_MAX_NAME)
			return "a name has at most 255 bytes";
		if (name[i] != '.' && !tgpi_name_character(name[i]))
			return "a name holds only letters, digits, '_' and '.'";
		if (name[i] == '.' && (i == 0 || name[i + 1] == '.' || !name[i + 1]))
			return "a dot must stand between two segments";
	}
	return NULL;
}

const char *tgpi_kind_name(enum tgp_kind kind)
{
	static const char *const names[] = {
		[TGP_KIND_COUNTER] = "counter",
		[TGP_KIND_GAUGE] = "gauge",
		[TGP_KIND_STRING] = "string",
		[TGP_KIND_TIMER] = "timer",
	};

	return names[kind];
}

const char *tgpi_unit_name(enum tgp_unit unit)
{
	static const char names[][12] = { "", "events", "bytes", "nanoseconds", "hertz" };

	return names[unit];
}

const char *tgpi_state_name(enum tgp_state state)
{
	static const char names[][8] = { "", "running", "exited", "killed", "saved" };

	return names[state];
}
