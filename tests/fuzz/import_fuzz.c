/* V8's dumps and JFR's JSON. Which of them a run explores is up to its seeds. */
#include "exercise.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	exercise_import(data, size);
	return 0;
}
