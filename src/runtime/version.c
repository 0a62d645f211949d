#include <tagperf.h>

int tgp_version(void)
{
	return TGP_VERSION;
}
