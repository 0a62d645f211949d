public class Inlined {
	static int square(int x) { return x * x; }
	static int norm(int a) { return square(a) + square(a + 1); }
	static int depth(int n) { return n < 1 ? 0 : depth(n - 1) + 1; }
	static int top(int i) { return norm(i) + norm(i + 2) + depth(2); }

	public static void main(String[] arguments) {
		long sum = 0;

		for (int i = 0; i < 30000; i++)
			sum += top(i);
		System.out.println(sum);
	}
}
