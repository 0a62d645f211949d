#include "yaml/absent.h"

#include "yaml/translate.h"

int tgpi_yaml_refuse_any(struct tgpi_yaml_fault *fault)
{
	return tgpi_yaml_refuse(fault, (struct tgpi_yaml_culprit){ 0 },
				"this build reads no YAML: it was configured without libcyaml");
}

int tgpi_yaml_translate(const char *path, const char *name, tgpi_yaml_check *check,
			struct tgpi_yaml_options *out)
{
	(void)path;
	*out = (struct tgpi_yaml_options){ .check = check, .fault.file = name };
	return tgpi_yaml_refuse_any(&out->fault);
}

void tgpi_yaml_options_free(struct tgpi_yaml_options *options)
{
	(void)options;
}
