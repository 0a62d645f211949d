#include "tools/counterstat/top/model.h"

#include "tools/common/usage.h"

static const struct order orders[] = {
	{ TGPI_KEY_NAME, false },  { TGPI_KEY_VALUE, true },	{ TGPI_KEY_TOTAL, true },
	{ TGPI_KEY_VALUE, false }, { TGPI_KEY_COUNT, false },	{ TGPI_KEY_TOTAL, false },
	{ TGPI_KEY_SELF, false },  { TGPI_KEY_AVERAGE, false }, { TGPI_KEY_MAX, false },
	{ TGPI_KEY_P50, false },   { TGPI_KEY_P90, false },	{ TGPI_KEY_P99, false },
};

static struct order first_order(const struct arguments *arguments)
{
	enum tgpi_key key =
		arguments->rate && !arguments->sort_key ? TGPI_KEY_VALUE : arguments->order;

	if (arguments->rate && key != TGPI_KEY_VALUE && key != TGPI_KEY_TOTAL)
		refuse_usage("with --top, --rate sorts by value or total", arguments->sort_key);
	return (struct order){ key, arguments->rate };
}

void model_init(struct model *model, const struct arguments *arguments)
{
	*model = (struct model){ .arguments = arguments, .outline.limit = arguments->limit };
	model->outline.order = first_order(arguments);
}

void model_release(struct model *model)
{
	outline_release(&model->outline);
	history_clear(&model->history);
	tgpi_pool_free(&model->pool);
}

struct tgpi_samples model_samples(const struct model *model)
{
	if (!model->chosen)
		return model->samples;
	return (struct tgpi_samples){ &model->samples.items[model->chosen - 1], 1 };
}

static void show_samples(struct model *model)
{
	static const struct tgp_snapshot nothing = { .program = "", .command = "" };
	struct tgpi_samples samples = model_samples(model);
	const struct tgp_snapshot *whole = samples.count ? samples.items[0].now : &nothing;

	tgpi_pool_free(&model->pool);
	if (model->sum && !model->chosen)
		whole = model->sum;
	model->shown = tgpi_select(&model->arguments->selection, whole, &model->pool);
	if (!model->shown)
		allocated(NULL);
	history_advance(&model->history, model->shown, samples);
	outline_build(&model->outline, &model->history);
}

/* Processes come and go in a directory, so the chosen one may have moved. */
static void find_chosen(struct model *model)
{
	for (model->chosen = model->samples.count; model->chosen; model->chosen--) {
		const struct tgp_snapshot *now = model->samples.items[model->chosen - 1].now;

		if (now->pid == model->chosen_pid && now->start_unix_ns == model->chosen_start_ns)
			return;
	}
	history_clear(&model->history);
}

void model_advance(struct model *model, struct tgpi_samples samples, const struct tgp_snapshot *sum)
{
	model->samples = samples;
	model->sum = sum;
	if (model->chosen)
		find_chosen(model);
	show_samples(model);
}

static size_t go_round(size_t place, int step, size_t count)
{
	return (place + (step > 0 ? 1 : count - 1)) % count;
}

void model_step_process(struct model *model, int step)
{
	if (model->samples.count < 2)
		return;
	model->chosen = go_round(model->chosen, step, model->samples.count + 1);
	model->chosen_pid = model_samples(model).items[0].now->pid;
	model->chosen_start_ns = model_samples(model).items[0].now->start_unix_ns;
	history_clear(&model->history);
	show_samples(model);
}

void model_step_order(struct model *model, int step)
{
	struct outline *outline = &model->outline;
	size_t place = 0;

	while (place + 1 < TGPI_LENGTH(orders) &&
	       (orders[place].by_rate != outline->order.by_rate ||
		orders[place].key != outline->order.key))
		place++;
	outline->order = orders[go_round(place, step, TGPI_LENGTH(orders))];
	outline_move(outline, -(ptrdiff_t)outline->count);
	outline_build(outline, &model->history);
}
