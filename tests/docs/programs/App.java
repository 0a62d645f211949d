/* The JVM of the examples. With an argument, it stays until its standard input ends. */
public class App {
	static int square(int side) {
		return side * side;
	}

	public static void main(String[] arguments) throws java.io.IOException {
		for (int i = 0; i < 100000; i++)
			square(i);
		System.out.println("ready");
		if (arguments.length > 0)
			System.in.read();
	}
}
