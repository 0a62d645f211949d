static volatile int sink;

namespace shapes
{
struct Box {
	Box()
	{
		sink = 1;
	}
	void grow(int by)
	{
		sink = by;
	}
	__attribute__((always_inline)) void grow(double by)
	{
		sink = static_cast<int>(by);
	}
};

template <typename T> T twice(T value)
{
	return value + value;
}
} // namespace shapes

static inline __attribute__((always_inline)) void local(long by)
{
	shapes::Box box;

	box.grow(static_cast<int>(by));
	box.grow(2.0);
}

int main()
{
	auto lambda = [] { sink = shapes::twice(2); };

	local(1);
	lambda();
	return 0;
}
