/* The line that every logger writes. @site is a literal of three digits. */
#ifndef BENCH_LOGGERS_LINE_H
#define BENCH_LOGGERS_LINE_H

#define LINE_SPACE "old-space-01"

#define PRINTF_LINE(site) "#" site " moved %d of %d in gen %d to %s"
#define BRACES_LINE(site) "#" site " moved {} of {} in gen {} to {}"
#define LINE_ARGUMENTS(number, producer, space) number, (number) + 4096, producer, space

#define PRINTF_REAL_LINE "#000 moved %d in %.3f ms, gen %d to %s"
#define BRACES_REAL_LINE "#000 moved {} in {:.3f} ms, gen {} to {}"
#define REAL_LINE_ARGUMENTS(number, producer, space) number, 0.0137 * (number), producer, space

#endif
