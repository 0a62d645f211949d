/* What the library keeps of a statement that has a literal format. */
#ifndef TGPI_LOG_STATEMENTS_SITE_STATEMENT_H
#define TGPI_LOG_STATEMENTS_SITE_STATEMENT_H

#include "log/async/record.h"
#include "log/statements/compose.h"

/* Give @site its statement. Keeps errno. Return: that, or NULL if it cannot be had now. */
const struct tgpi_statement *tgpi_site_statement_bind(struct tgp_log_site_ *site,
						      const struct tgpi_origin *origin,
						      const char *format);

#endif
