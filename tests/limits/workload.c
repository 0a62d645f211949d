/* A program for the tools to record and read. */
#include "steps.h"

int main(void)
{
	register_handles();
	take_steps(safe_steps);
	take_steps(other_steps);
	return 0;
}
