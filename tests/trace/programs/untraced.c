/* A program with no hooks. */
int main(void)
{
	return 0;
}
