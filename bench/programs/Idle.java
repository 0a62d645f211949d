/** A JVM to be read, until its input ends. */
class Idle {
	public static void main(String[] arguments) throws java.io.IOException {
		System.gc();
		System.out.println("ready");
		System.in.read();
	}
}
