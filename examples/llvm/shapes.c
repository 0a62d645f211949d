/* What the driver compiles. */
void report(int value);

static int square(int side)
{
	return side * side;
}

__attribute__((noinline)) static int checked(int value)
{
	return value < 0 ? 0 : value;
}

static int norm(int x, int y)
{
	return checked(square(x) + square(y));
}

void measure(int x, int y)
{
	report(norm(x, y) - norm(y, 1));
}
