/* The test that every statement by handle makes first. */
#include "log/config/control.h"
#include "log/tags/tagset.h"

bool tgp_tagset_enabled(const struct tgp_tagset *tagset, int level)
{
	tgpi_control_poll();
	return tgpi_tagset_outputs(tagset, level) != 0;
}
