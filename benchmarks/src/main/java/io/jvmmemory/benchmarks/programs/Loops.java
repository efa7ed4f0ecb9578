package io.jvmmemory.benchmarks.programs;

/** Arithmetic on arrays with no calls, where {@code java -Xint} is at its best. */
public final class Loops {
  private static final int SIZE = 40;

  private Loops() {}

  public static void main(String[] args) {
    double checksum = 0;
    for (int round = Integer.parseInt(args[0]); round > 0; round--) {
      checksum += primesBelow(100_000 + round) + traceOfSquare(round);
    }
    System.out.println(checksum);
  }

  private static int primesBelow(int limit) {
    boolean[] composite = new boolean[limit];
    int count = 0;
    for (int i = 2; i < limit; i++) {
      if (!composite[i]) {
        count++;
        for (int multiple = 2 * i; multiple < limit; multiple += i) {
          composite[multiple] = true;
        }
      }
    }
    return count;
  }

  private static double traceOfSquare(int seed) {
    double[][] matrix = new double[SIZE][SIZE];
    double[][] square = new double[SIZE][SIZE];
    for (int i = 0; i < SIZE * SIZE; i++) {
      matrix[i / SIZE][i % SIZE] = (i ^ seed) * 0.25;
    }
    double trace = 0;
    for (int row = 0; row < SIZE; row++) {
      for (int column = 0; column < SIZE; column++) {
        for (int k = 0; k < SIZE; k++) {
          square[row][column] += matrix[row][k] * matrix[k][column];
        }
      }
      trace += square[row][row];
    }
    return trace;
  }
}
