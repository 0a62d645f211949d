/* tagperf [OPTION...] PROGRAM...: record, and replay at once. */
#ifndef TAGPERF_ONE_STEP_H
#define TAGPERF_ONE_STEP_H

/* Its arguments start at argv[1]. Return: the program's exit status if that is not 0, or ours. */
int record_and_replay(int argc, char **argv);

#endif
