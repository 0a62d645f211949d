/* Loads, runs and unloads a plugin three times. It need not link tagperf itself. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <tagperf.h>

#define PLUGIN "./plugin.so"

/* On a thread, whose destructors then run after the plugin has gone. */
static void *use_plugin(void *failed)
{
	void *plugin = dlopen(PLUGIN, RTLD_NOW);
	void (*work)(void);

	if (!plugin)
		return failed;
	*(void **)&work = dlsym(plugin, "plugin_work");
	work();
	dlclose(plugin);
	return dlopen(PLUGIN, RTLD_NOW | RTLD_NOLOAD) ? failed : NULL;
}

int main(void)
{
	for (int i = 0; i < 3; i++) {
		pthread_t thread;
		void *failed;

		pthread_create(&thread, NULL, use_plugin, &i);
		pthread_join(thread, &failed);
		if (failed) {
			fputs("the plugin did not load, or did not unload\n", stderr);
			return 1;
		}
		tgp_log_configure("plugin=off");
	}
	return 0;
}
