#include "tools/tagperf/serve/routes.h"

#include "tools/tagperf/serve/api.h"
#include "viewer/page.h"

#define DOCUMENT(name) \
	{ \
		"/api/v1/" #name, "application/json", HTTP_DATA, api_##name, &store_lock, store \
	}

static void answer_page(struct request *request, void *context)
{
	struct tgpi_span page = tgpi_page_template();

	(void)context;
	fwrite(page.text, 1, page.length, request->body);
}

/* The metrics have readers and a lock of their own, so no analysis holds up a scrape. */
bool routes_serve(union address address, struct hosts hosts, struct metrics *metrics,
		  struct store *store)
{
	static pthread_mutex_t page_lock = PTHREAD_MUTEX_INITIALIZER;
	static pthread_mutex_t store_lock = PTHREAD_MUTEX_INITIALIZER;
	static pthread_mutex_t metrics_lock = PTHREAD_MUTEX_INITIALIZER;
	const struct http_route routes[] = {
		{ "/", "text/html; charset=utf-8", HTTP_PAGE, answer_page, &page_lock, NULL },
		DOCUMENT(profiles),
		DOCUMENT(summary),
		DOCUMENT(tree),
		DOCUMENT(subtree),
		DOCUMENT(search),
		DOCUMENT(functions),
		DOCUMENT(timeline),
		DOCUMENT(counters),
		DOCUMENT(phases),
		DOCUMENT(inlining),
		DOCUMENT(comparison),
		{ "/metrics", "text/plain; version=0.0.4; charset=utf-8", HTTP_SCRAPE,
		  metrics_answer, &metrics_lock, metrics },
	};
	size_t skipped = store ? 0 : TGPI_LENGTH(routes) - 1;

	return http_serve(address, &(struct http_site){ routes + skipped,
							TGPI_LENGTH(routes) - skipped, hosts });
}
