/* What any dynamically linked program costs to start and end. */
int main(void)
{
	return 0;
}
