/* One log line. */
#include <spdlog/spdlog.h>

int main(int argc, char ** /* argv */)
{
	spdlog::info("started with {} argument", argc);
	return 0;
}
