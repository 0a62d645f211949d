/* As call.h, this is for libtagperf-instrument alone. */
#ifndef TGPI_TIMERS_CALL_LOSS_H
#define TGPI_TIMERS_CALL_LOSS_H

/* Count a call whose end the hooks would not see, instead of beginning it. */
__attribute__((visibility("default"))) void tgpi_call_lose(void);

#endif
