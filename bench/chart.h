/* The table's ratios as an SVG bar chart on a logarithmic scale. */
#ifndef BENCH_CHART_H
#define BENCH_CHART_H

/* @ratio and @target are the peer's cost over ours. A @target of 0 is none. */
void chart_add(const char *name, const char *peer, double ratio, double target);

void chart_write(const char *path);

#endif
