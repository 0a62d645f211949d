#include "viewer/page.h"

struct tgpi_span tgpi_page_template(void)
{
	static const char text[] = {
#include "viewer/page.inc"
	};

	return (struct tgpi_span){ text, sizeof(text) - 1 };
}
