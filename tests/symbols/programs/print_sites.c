/* Hooks that print each call's function and hook, as they are in the module's file. */
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>

void enter(void *function, void *caller) __asm__("__cyg_profile_func_enter");
void leave(void *function, void *caller) __asm__("__cyg_profile_func_exit");

void enter(void *function, void *caller)
{
	void *hook = __builtin_return_address(0);
	struct link_map *module;
	Dl_info info;

	(void)caller;
	if (dladdr1(hook, &info, (void **)&module, RTLD_DL_LINKMAP))
		printf("%lx %lx\n", (unsigned long)function - module->l_addr,
		       (unsigned long)hook - module->l_addr);
}

void leave(void *function, void *caller)
{
	(void)function;
	(void)caller;
}
