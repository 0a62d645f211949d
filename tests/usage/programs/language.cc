// What only C++ has: exceptions, templates, lambdas, operators and static objects.
#include <stdexcept>
#include <string>
#include <tagperf.h>

namespace
{
struct Table {
	Table()
	{
		PERF_COUNTER_SCOPE();
	}
	~Table()
	{
		PERF_COUNTER_INC("destroyed");
	}
};

const Table table;

template <typename Number> Number twice(Number number)
{
	return [&] {
		PERF_COUNTER_SCOPE();
		tgp_info("template", "%zu bytes", sizeof(number));
		return number + number;
	}();
}
} // namespace

inline void compile(const std::string &script)
{
	PERF_STARTUP_SCOPE_LABEL("compile", (script + ".js").c_str());
	PERF_COUNTER_SCOPE("thrown");
	throw std::runtime_error(script);
}

int main()
{
	try {
		compile("a-name-that-is-too-long-for-the-small-buffer");
	} catch (const std::runtime_error &) {
		PERF_COUNTER_INC("caught");
	}
	return twice(1) + static_cast<int>(twice(1.0)) - 4;
}
