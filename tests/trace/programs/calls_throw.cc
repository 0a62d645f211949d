// clang runs no exit hooks while it unwinds.
#include <unistd.h>

extern "C" {

__attribute__((noinline)) void thrower()
{
	usleep(2000);
	throw 1;
}

__attribute__((noinline)) void leaf()
{
	usleep(1);
}

__attribute__((noinline)) void jump()
{
	try {
		thrower();
	} catch (int) {
		usleep(20000);
	}
	leaf();
}
}

int main()
{
	jump();
}
