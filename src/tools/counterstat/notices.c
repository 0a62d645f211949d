#include "tools/counterstat/notices.h"

#include "base/name.h"
#include "base/text.h"
#include "tools/common/usage.h"
#include <inttypes.h>
#include <string.h>

static bool is_known(const struct tgp_snapshot *before, const struct tgp_loss *loss)
{
	for (size_t i = 0; before && i < before->loss_count; i++)
		if (strcmp(before->losses[i]->name, loss->name) == 0)
			return before->losses[i]->count == loss->count;
	return false;
}

static void notice_loss(int pid, const struct tgp_loss *loss)
{
	char subject[16], explanation[512];

	snprintf(subject, sizeof(subject), "%d", pid);
	complain(pid ? subject : NULL, "missing: %s: %" PRIu64,
		 tgpi_text_escape(explanation, sizeof(explanation), loss->explanation),
		 loss->count);
}

void notice_losses(struct tgpi_samples samples)
{
	for (size_t i = 0; i < samples.count; i++) {
		const struct tgpi_sample *sample = &samples.items[i];

		for (size_t j = 0; j < sample->now->loss_count; j++)
			if (!is_known(sample->before, sample->now->losses[j]))
				notice_loss(sample->now->pid, sample->now->losses[j]);
	}
}

void notice_ends(struct tgpi_samples samples)
{
	for (size_t i = 0; i < samples.count; i++) {
		const struct tgp_snapshot *now = samples.items[i].now;

		if (!samples.items[i].is_repeated &&
		    (now->state == TGP_STATE_EXITED || now->state == TGP_STATE_KILLED))
			complain(NULL, "%d: %s", (int)now->pid, tgpi_state_name(now->state));
	}
}
