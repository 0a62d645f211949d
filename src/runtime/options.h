/* Where options come from: TAGPERF_OPTIONS first, then the arguments of tgp_init(). */
#ifndef TGPI_RUNTIME_OPTIONS_H
#define TGPI_RUNTIME_OPTIONS_H

void tgpi_options_apply_environment(void);

#endif
