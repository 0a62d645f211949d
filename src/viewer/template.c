#include "viewer/page.h"

struct tgpi_span tgpi_page_template(void)
{
	static const unsigned char bytes[] = {
#include "viewer/page.inc"
	};

	return (struct tgpi_span){ (const char *)bytes, sizeof(bytes) };
}
