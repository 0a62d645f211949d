#include "tracing/site.h"

#include "base/arena.h"
#include "base/compiler.h"
#include "base/lock.h"
#include "base/region.h"
#include "base/table.h"
#include "tracing/module.h"
#include <string.h>

struct module {
	struct module *next;
	struct tgpi_loaded_module loaded;
	uint32_t number;
	bool unloaded; /* atomic */
};

/* Once its module is gone, the next code at that address takes it over. */
struct site {
	struct tgpi_key address;
	uintptr_t hook;
	const struct module *module; /* stored with release, after the key */
	uint32_t key;
};

static struct {
	struct tgpi_table sites;
	struct module *modules; /* pushed with release */
	uint32_t site_count;
	uint32_t module_count;
} known;

/* In front of the table, since each new node would otherwise hash and compare bytes. */
#define RECENT_SITES 2048
TGPI_LARGE static const struct site *recent[RECENT_SITES];

static bool is_same(const struct tgpi_loaded_module *one, const struct tgpi_loaded_module *other)
{
	return one->start == other->start && one->end == other->end && one->name == other->name;
}

static const struct module *module_for(const struct tgpi_loaded_module *loaded)
{
	struct module *module = known.modules;

	while (module && (module->unloaded || !is_same(&module->loaded, loaded)))
		module = module->next;
	if (module)
		return module;
	module = tgpi_arena_alloc(sizeof(*module));
	if (!module || !tgpi_module_announce(loaded))
		return NULL;
	*module = (struct module){ known.modules, *loaded, known.module_count++, false };
	TGPI_STORE_RELEASE(known.modules, module);
	return module;
}

static struct site *find(const uintptr_t *hook)
{
	struct tgpi_key address = tgpi_key_make((const char *)hook, sizeof(*hook), 0);
	struct tgpi_key *found = tgpi_table_find(&known.sites, &address);

	return found ? TGPI_KEY_OWNER(found, struct site, address) : NULL;
}

static uint32_t key_of(const struct site *site)
{
	const struct module *module = site ? TGPI_LOAD_ACQUIRE(site->module) : NULL;

	return module && !TGPI_LOAD(module->unloaded) ? TGPI_LOAD(site->key) : 0;
}

static struct site *create(uintptr_t hook)
{
	struct site *site = tgpi_arena_alloc(sizeof(*site));

	if (!site)
		return NULL;
	site->hook = hook;
	site->address = tgpi_key_make((const char *)&site->hook, sizeof(hook), 0);
	return tgpi_table_insert(&known.sites, &site->address) == 0 ? site : NULL;
}

/* The address of an exported or inlined function may lead into another module, its @home. */
static void announce(struct site *site, uintptr_t function, const struct tgpi_loaded_module *loaded,
		     const struct tgpi_loaded_module *home)
{
	const struct module *function_module = home ? module_for(home) : NULL;
	const struct module *module = module_for(loaded);
	struct tgpi_site_record *record =
		module ? tgpi_region_append_spare(TGPI_RECORD_SITE, sizeof(*record)) : NULL;

	if (!record)
		return;
	record->module = module->number;
	record->hook = site->hook - loaded->bias;
	record->function_module = function_module ? function_module->number : module->number;
	record->function = function_module ? function - home->bias : 0;
	tgpi_region_publish();
	TGPI_STORE(site->key, TGPI_KEY_SITE | known.site_count++);
	TGPI_STORE_RELEASE(site->module, module);
}

TGPI_COLD static uint32_t add(uintptr_t hook, uintptr_t function)
{
	struct tgpi_loaded_module home;
	bool has_home = function && tgpi_module_find(function, &home);
	struct tgpi_loaded_module loaded;
	struct tgpi_quiet_guard guard;

	/* Generated code goes under a module with no path. */
	if (!tgpi_module_find(hook, &loaded))
		loaded = (struct tgpi_loaded_module){ 0 };
	if (!tgpi_lock_quietly(&guard))
		return 0;

	struct site *site = find(&hook);

	if (!site)
		site = create(hook);
	if (site && !key_of(site))
		announce(site, function, &loaded, has_home ? &home : NULL);
	tgpi_unlock_quietly(&guard);
	return key_of(site);
}

uint32_t tgpi_site_key(uintptr_t hook, uintptr_t function)
{
	const struct site *site = TGPI_LOAD_ACQUIRE(recent[hook % RECENT_SITES]);

	if (!site || site->hook != hook) {
		site = find(&hook);
		TGPI_STORE_RELEASE(recent[hook % RECENT_SITES], site);
	}

	uint32_t key = key_of(site);

	return key ? key : add(hook, function);
}

void tgpi_sites_forget_unloaded(void (*forget)(uintptr_t start, uintptr_t end))
{
	for (struct module *module = TGPI_LOAD_ACQUIRE(known.modules); module;
	     module = module->next) {
		struct tgpi_loaded_module now;
		struct tgpi_quiet_guard guard;

		if (TGPI_LOAD(module->unloaded) || !module->loaded.name ||
		    (tgpi_module_find(module->loaded.start, &now) &&
		     is_same(&now, &module->loaded)))
			continue;
		if (!tgpi_lock_quietly(&guard))
			return;
		TGPI_STORE(module->unloaded, true);
		forget(module->loaded.start, module->loaded.end);
		tgpi_unlock_quietly(&guard);
	}
}

void tgpi_sites_after_fork_in_child(void)
{
	if (known.sites.count)
		memset(recent, 0, sizeof(recent));
	known = (__typeof__(known)){ 0 };
}
