/* Which Host headers are answered. */
#ifndef TAGPERF_SERVE_HOSTS_H
#define TAGPERF_SERVE_HOSTS_H

#include <stdbool.h>
#include <stddef.h>

struct hosts {
	bool is_loopback; /* where we listen */
	size_t name_count;
	const char **names; /* those that the user has allowed */
};

/* @host may be NULL. A scraper elsewhere knows us by whatever name its network has for us. */
bool hosts_allow(const struct hosts *hosts, const char *host, bool is_scrape);

#endif
