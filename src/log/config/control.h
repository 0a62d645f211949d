/*
 * Live control, with no thread and no signal. A request waits in the region's mailbox and has
 * zeroed the level bytes, so the next statement of any thread comes into the library and serves it.
 */
#ifndef TGPI_LOG_CONFIG_CONTROL_H
#define TGPI_LOG_CONFIG_CONTROL_H

#include "base/region.h"
#include "log/config/history.h"
#include <tagperf/log_config.h>

/* Sequentially consistent: see struct tgpi_mailbox. */
static inline bool tgpi_control_has_mail(void)
{
	const struct tgpi_mailbox *mailbox = tgpi_region_mailbox();

	return mailbox &&
	       __atomic_load_n(&mailbox->written, __ATOMIC_SEQ_CST) != TGPI_LOAD(mailbox->answered);
}

static inline void tgpi_control_poll(void)
{
	if (TGPI_UNLIKELY(tgpi_control_has_mail() || tgpi_history_deadline()))
		tgp_log_poll();
}

#endif
