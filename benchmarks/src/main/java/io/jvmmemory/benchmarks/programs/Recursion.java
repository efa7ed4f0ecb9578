package io.jvmmemory.benchmarks.programs;

/** Static calls with almost no work in them. */
public final class Recursion {
  private Recursion() {}

  public static void main(String[] args) {
    long sum = 0;
    for (int round = Integer.parseInt(args[0]); round > 0; round--) {
      sum += fibonacci(26);
    }
    System.out.println(sum);
  }

  private static int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
  }
}
