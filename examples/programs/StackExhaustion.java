// A thread's stack has a fixed size, so larger frames overflow it sooner.
//
//   ./jvm-memory run -Xss256k examples/programs/StackExhaustion.java
//
// Prints:
//   java.lang.StackOverflowError
//   java.lang.StackOverflowError
//   small frames went deeper: true
public class StackExhaustion {
  static int depth;

  public static void main(String[] args) {
    int small = depthOf(StackExhaustion::small);
    int large = depthOf(() -> large(1, 2, 3, 4, 5, 6));
    System.out.println("small frames went deeper: " + (small > large));
  }

  static int depthOf(Runnable recursion) {
    depth = 0;
    try {
      recursion.run();
    } catch (StackOverflowError e) {
      System.out.println(e);
    }
    return depth;
  }

  static void small() {
    depth++;
    small();
  }

  static void large(long a, long b, long c, long d, long e, long f) {
    depth++;
    large(b, c, d, e, f, a);
  }
}
