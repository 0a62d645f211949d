/* Knows nothing of YAML. */
#include <tagperf.h>

int main(int argc, char **argv)
{
	if (tgp_init(&argc, argv, 0))
		return 1;
	tgp_info("gc", "collected");
	return 0;
}
