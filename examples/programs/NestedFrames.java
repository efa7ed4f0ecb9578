// Each call has a frame of its own, with its own locals, until it returns.
//
//   ./jvm-memory run examples/programs/NestedFrames.java
//
// Prints:
//   factorial(3) is frame 2
//   factorial(2) is frame 3
//   factorial(1) is frame 4
//   3! = 6
public class NestedFrames {
  public static void main(String[] args) {
    System.out.println("3! = " + factorial(3));
  }

  static int factorial(int n) {
    int depth = new Throwable().getStackTrace().length;
    System.out.println("factorial(" + n + ") is frame " + depth);
    return n == 1 ? 1 : n * factorial(n - 1);
  }
}
