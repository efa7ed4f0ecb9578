import java.util.Arrays;
import java.util.function.LongSupplier;

/** Arithmetic, conversions, arrays, switches and stack shuffles at the edges of their ranges. */
public class Instructions {
  static final int[] INTS = {0, 1, -1, 7, -33, 64, 255, 65536, Integer.MIN_VALUE, Integer.MAX_VALUE};
  static final long[] LONGS = {0, 1, -1, 65, 1L << 40, (1L << 53) + 1, Long.MIN_VALUE, Long.MAX_VALUE};
  static final double[] DOUBLES = {
    0.0, -0.0, 1.5, -2.75, 1e19, -1e-310, Double.NaN, Double.POSITIVE_INFINITY, Double.MAX_VALUE
  };

  static long shared;
  long wide;
  int narrow;
  byte small;

  static int first = 1;

  static class Meddler {
    static int second = 10;

    static {
      first = 100;
    }
  }

  public static void main(String[] args) {
    for (int a : INTS) {
      StringBuilder row = new StringBuilder(-a + " " + (byte) a + " " + (int) (char) a + " " + (short) a);
      row.append(" " + (long) a + " " + (float) a + " " + (double) a);
      for (int b : INTS) {
        row.append(" " + (a + b) + (a - b) + a * b + (a << b) + (a >> b) + (a >>> b));
        row.append((a & b) + "" + (a | b) + (a ^ b) + attempt(() -> a / b) + attempt(() -> a % b));
        row.append((a < b) + "" + (a <= b) + (a == b) + (a != b) + (a > b) + (a >= b));
      }
      System.out.println(row.append(" " + dense(a) + sparse(a)));
    }
    for (long a : LONGS) {
      StringBuilder row = new StringBuilder(-a + " " + (int) a + " " + (float) a + " " + (double) a);
      for (long b : LONGS) {
        row.append(" " + (a + b) + (a - b) + a * b + (a << b) + (a >> b) + (a >>> b) + (a < b));
        row.append((a & b) + "" + (a | b) + (a ^ b) + attempt(() -> a / b) + attempt(() -> a % b));
      }
      System.out.println(row);
    }
    for (double a : DOUBLES) {
      float x = (float) a;
      StringBuilder row = new StringBuilder(-a + " " + (int) a + " " + (long) a + " " + -x);
      row.append(" " + (int) x + " " + (long) x + " " + (double) x);
      for (double b : DOUBLES) {
        float y = (float) b;
        row.append(" " + (a + b) + (a - b) + a * b + a / b + a % b + (a < b) + (a > b) + (a == b));
        row.append(" " + (x + y) + (x - y) + x * y + x / y + x % y + (x < y) + (x > y) + (x == y));
      }
      System.out.println(row);
    }
    for (int round = 0; round < 3; round++) {
      compoundAssignments(round);
    }
    shuffles();
    arrays();
    System.out.println("a load before an initializer sees the old value: " + (first + Meddler.second));
    int local = 1;
    System.out.println(local + (local = 5) * local++ + (local += 40000));
  }

  static String attempt(LongSupplier operation) {
    try {
      return Long.toString(operation.getAsLong());
    } catch (RuntimeException e) {
      return e.toString();
    }
  }

  static int dense(int key) {
    return switch (key) {
      case -1 -> 10;
      case 0 -> 11;
      case 1 -> 12;
      case 3 -> 13;
      default -> 14;
    };
  }

  static int sparse(int key) {
    return switch (key) {
      case Integer.MIN_VALUE -> 20;
      case 64 -> 21;
      case Integer.MAX_VALUE -> 22;
      default -> 23;
    };
  }

  /** Only the later rounds find every constant resolved, and so run in the longest instructions. */
  static void compoundAssignments(int round) {
    int[][] grid = {{1, 2}, {3, 4}, null};
    byte[] bytes = {100};
    double[] roots = {2, 9};
    Instructions[] objects = {new Instructions(), null};
    int i = 0;
    grid[i][i++] += grid[i][i] *= 3;
    grid[grid[0][1] -= 1][0] <<= round > 0 ? grid[0][0]++ : dense(round);
    bytes[0] += 100;
    objects[0].wide -= ++objects[0].narrow + (objects[0].small += 200);
    roots[i] += Math.sqrt(roots[0]) * Math.log(round > 1 ? roots[i] : -1);
    System.out.println(Arrays.deepToString(grid) + bytes[0] + " " + objects[0].wide + " " + roots[1]);
    System.out.println(attempt(() -> grid[round][round + 1] /= round));
    System.out.println(attempt(() -> objects[round].narrow += grid[2].length));
  }

  static void shuffles() {
    Instructions object = new Instructions();
    long[] longs = {1, 2};
    int[] ints = {3, 4};
    long sum = object.wide++ + ++object.wide + longs[1]++ + (longs[0] += 5) + shared++;
    sum += object.narrow++ + ints[0]++ + (ints[1] = 9) + (object.small += 200);
    System.out.println(sum + " " + object.wide + Arrays.toString(longs) + Arrays.toString(ints));
  }

  static void arrays() {
    System.out.println(Arrays.deepToString(new short[2][1][2]) + Arrays.deepToString(new String[2][0][]));
    boolean[] flags = {true, false};
    char[] letters = {'\uffff', 'b'};
    float[] floats = {1.5f};
    System.out.println(flags[0] + " " + flags[1] + " " + (int) letters[0] + " " + floats.clone()[0]);
    Object[] strings = new String[1];
    Object[] mixed = {"a", 1};
    System.out.println(attempt(() -> new int[0][-3].length));
    System.out.println(attempt(() -> letters[2]));
    System.out.println(attempt(() -> letters[-1] = 'x'));
    System.out.println(attempt(() -> (strings[0] = 1).hashCode()));
    System.out.println(attempt(() -> ((Instructions) mixed[0]).narrow));
    System.out.println(attempt(() -> ((int[]) mixed[1]).length));
    System.out.println(copy(letters, 0, floats, 0, 1) + "\n" + copy("x", 0, floats, 0, 1));
    System.out.println(copy(letters, -1, letters, 0, 1) + "\n" + copy(letters, 0, letters, 1, 2));
    System.out.println(copy(mixed, 1, mixed, 0, 2) + "\n" + copy(letters, 0, letters, 0, -1));
    String[] partial = new String[2];
    System.out.println(copy(mixed, 0, partial, 0, 2) + Arrays.toString(partial));
  }

  static String copy(Object source, int from, Object destination, int to, int count) {
    return attempt(
        () -> {
          System.arraycopy(source, from, destination, to, count);
          return 0;
        });
  }
}
