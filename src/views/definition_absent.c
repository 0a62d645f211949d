/* What stands in for definition.c in a build without libcyaml. */
#include "views/definition.h"

#include "yaml/absent.h"

int tgpi_view_definitions_load(const char *path, struct tgpi_view_definitions **out,
			       struct tgpi_yaml_fault *fault)
{
	fault->file = path;
	*out = NULL;
	return tgpi_yaml_refuse_any(fault);
}

void tgpi_view_definitions_free(struct tgpi_view_definitions *definitions)
{
	(void)definitions;
}
