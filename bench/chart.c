#include "chart.h"

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_BARS 128
#define LABEL_SIZE 64

/* Pixels. */
#define WIDTH 900
#define PEER_X 270
#define PLOT_LEFT 470
#define PLOT_RIGHT 810
#define PLOT_TOP 76
#define ROW_HEIGHT 17

/* It has its own background, so it is legible even on a page that ignores the colour scheme. */
#define STYLE \
	"text{font:12px sans-serif;fill:#1f2328}.page{fill:#fff}.grid{stroke:#d8dee4}" \
	".mark{stroke:#1f2328}.win{fill:#2f7fd1}.loss{fill:#d9730d}" \
	"@media(prefers-color-scheme:dark){text{fill:#e6edf3}.page{fill:#0d1117}" \
	".grid{stroke:#30363d}.mark{stroke:#e6edf3}}"

static struct bar {
	char name[LABEL_SIZE], peer[LABEL_SIZE];
	double ratio, target;
} bars[MAX_BARS];
static int bar_count;

/* The ends of the axis, as powers of ten. */
static int lowest = -1, highest = 1;

void chart_add(const char *name, const char *peer, double ratio, double target)
{
	if (bar_count == MAX_BARS)
		errx(EXIT_FAILURE, "the chart has more than %d bars", MAX_BARS);

	struct bar *bar = &bars[bar_count++];

	*bar = (struct bar){ .ratio = ratio, .target = target };
	snprintf(bar->name, sizeof(bar->name), "%s", name);
	snprintf(bar->peer, sizeof(bar->peer), "%s", peer);
	lowest = (int)fmin(lowest, floor(log10(ratio)));
	highest = (int)fmax(highest, ceil(log10(fmax(ratio, target))));
}

static double x_of(double ratio)
{
	return PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * (log10(ratio) - lowest) / (highest - lowest);
}

static void draw_text(FILE *svg, double x, int y, const char *anchor, const char *text)
{
	fprintf(svg, "<text x='%.1f' y='%d' text-anchor='%s'><![CDATA[%s]]></text>\n", x, y, anchor,
		text);
}

static void draw_line(FILE *svg, const char *class, double x1, int y1, double x2, int y2)
{
	fprintf(svg, "<line class='%s' x1='%.1f' y1='%d' x2='%.1f' y2='%d'/>\n", class, x1, y1, x2,
		y2);
}

static void draw_axis(FILE *svg, int bottom)
{
	char label[LABEL_SIZE];

	for (int power = lowest; power <= highest; power++) {
		double ratio = pow(10, power), x = x_of(ratio);

		snprintf(label, sizeof(label), "%gx", ratio);
		draw_line(svg, "grid", x, PLOT_TOP, x, bottom);
		draw_text(svg, x, PLOT_TOP - 6, "middle", label);
		draw_text(svg, x, bottom + 15, "middle", label);
	}
}

static void draw_bar(FILE *svg, int index)
{
	const struct bar *bar = &bars[index];
	int top = PLOT_TOP + index * ROW_HEIGHT, baseline = top + 13;
	double even = x_of(1), end = x_of(bar->ratio);
	double target = bar->target > 0 ? x_of(bar->target) : even;
	char label[LABEL_SIZE];

	if (index == 0 || strcmp(bar->name, bars[index - 1].name) != 0) {
		draw_line(svg, "grid", 10, top, WIDTH - 10, top);
		draw_text(svg, 10, baseline, "start", bar->name);
	}
	draw_text(svg, PEER_X, baseline, "start", bar->peer);
	fprintf(svg, "<rect class='%s' x='%.1f' y='%d' width='%.1f' height='11'/>\n",
		bar->ratio >= 1 ? "win" : "loss", fmin(even, end), top + 3, fabs(end - even));
	if (bar->target > 0)
		draw_line(svg, "mark", target, top + 1, target, top + ROW_HEIGHT - 1);
	snprintf(label, sizeof(label), bar->ratio < 100 ? "%.3gx%s" : "%.0fx%s", bar->ratio,
		 bar->ratio < bar->target ? ", missed" : "");
	draw_text(svg, fmax(even, fmax(end, target)) + 5, baseline, "start", label);
}

void chart_write(const char *path)
{
	int bottom = PLOT_TOP + bar_count * ROW_HEIGHT, height = bottom + 26;
	FILE *svg = fopen(path, "we");

	if (!svg)
		err(EXIT_FAILURE, "%s", path);
	fprintf(svg,
		"<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
		"viewBox='0 0 %d %d'>\n<style>" STYLE "</style>\n"
		"<rect class='page' width='100%%' height='100%%'/>\n",
		WIDTH, height, WIDTH, height);
	draw_text(svg, 10, 22, "start", "The peer's cost divided by tagperf's, on a log scale.");
	draw_text(svg, 10, 40, "start",
		  "Blue, to the right: tagperf is cheaper. Orange, to the left: it costs more. "
		  "A tick marks the target.");
	draw_axis(svg, bottom);
	for (int i = 0; i < bar_count; i++)
		draw_bar(svg, i);
	fputs("</svg>\n", svg);
	if (fclose(svg) != 0)
		err(EXIT_FAILURE, "%s", path);
}
