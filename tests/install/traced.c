/* A user's program that knows nothing of tagperf. */
static int handle_request(int served)
{
	return served + 1;
}

int main(void)
{
	int served = 0;

	while (served < 731)
		served = handle_request(served);
	return 0;
}
