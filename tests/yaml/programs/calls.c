/* Makes every call of <tagperf/yaml.h>, from C or C++. */
#include <tagperf/yaml.h>

int main(void)
{
	struct tgp_refusal refusal = { sizeof(refusal), 0, "" };

	if (tgp_yaml_load("a.yaml") || tgp_yaml_try_load("a.yaml", &refusal) || tgp_yaml_reload() ||
	    tgp_yaml_try_reload(&refusal))
		return 1;
	tgp_info("gc", "collected");
	return 0;
}
