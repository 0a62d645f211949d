#include "tools/tagperf/serve/hosts.h"

#include "tools/tagperf/serve/address.h"
#include <string.h>
#include <strings.h>

static bool is_named(const struct hosts *hosts, const char *host)
{
	size_t length = strcspn(host, ":");

	for (size_t i = 0; i < hosts->name_count; i++)
		if (strlen(hosts->names[i]) == length &&
		    strncasecmp(hosts->names[i], host, length) == 0)
			return true;
	return false;
}

/*
 * A web page can point a name of its own at our address, and so read from us through the browser.
 * That name is then in the Host header, which browsers always send. A tunnel may change the port.
 */
bool hosts_allow(const struct hosts *hosts, const char *host, bool is_scrape)
{
	union address address;

	if (!host || is_named(hosts, host))
		return true;
	if (address_parse(host, false, &address))
		return !hosts->is_loopback || address_is_loopback(&address);
	return is_scrape && !hosts->is_loopback && !hosts->name_count;
}
