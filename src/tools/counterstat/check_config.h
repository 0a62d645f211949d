/* counterstat --check-config */
#ifndef TGPI_TOOLS_COUNTERSTAT_CHECK_CONFIG_H
#define TGPI_TOOLS_COUNTERSTAT_CHECK_CONFIG_H

/* Print the options that the YAML file @path stands for, or its fault. Return: the exit status. */
int check_config(const char *path);

#endif
