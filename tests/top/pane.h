/* A terminal in a tmux server of the test's own, which ends when the test does. */
#ifndef TESTS_TOP_PANE_H
#define TESTS_TOP_PANE_H

#include "../support/harness.h"

#define tmux(...) tmux_argv((const char *[]){ "tmux", "-u", "-S", "socket", __VA_ARGS__, NULL })
char *tmux_argv(const char *const *argv);

#define press(...) tmux("send-keys", __VA_ARGS__)

/*
 * Run counterstat with the shell words @arguments, and with @environment. Its pid is in the file
 * "pid". Afterwards the pane says "status N", and "restored" if the terminal's modes are as before.
 */
void pane_open(int width, int height, const char *environment, const char *arguments);

/* Wait until the screen matches @pattern, as text_matches() takes it. Return: the screen. */
char *pane_await(const char *pattern);

#endif
