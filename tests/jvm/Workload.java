/** Loads, compiles and collects, says so, and lives until its input ends. */
public class Workload {
	static byte[][] kept = new byte[512][];

	public static void main(String[] arguments) throws Exception {
		System.gc();
		for (int i = 0; i < 200_000; i++)
			kept[i % kept.length] = new byte[1024];
		System.out.println("ready");
		System.in.read();
	}
}
