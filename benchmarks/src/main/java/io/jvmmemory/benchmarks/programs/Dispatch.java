package io.jvmmemory.benchmarks.programs;

/** Interface and virtual calls with many receivers: evaluates a tree of expressions. */
public final class Dispatch {
  private interface Term {
    long at(int x);
  }

  private record Constant(int value) implements Term {
    @Override
    public long at(int x) {
      return value();
    }
  }

  private abstract static class Binary implements Term {
    private final Term left;
    private final Term right;

    Binary(int depth) {
      left = term(depth - 1, depth);
      right = term(depth - 1, depth + 1);
    }

    abstract long apply(long a, long b);

    @Override
    public final long at(int x) {
      return apply(left.at(x), right.at(x));
    }
  }

  private static final class Sum extends Binary {
    Sum(int depth) {
      super(depth);
    }

    @Override
    long apply(long a, long b) {
      return a + b;
    }
  }

  private static final class Product extends Binary {
    Product(int depth) {
      super(depth);
    }

    @Override
    long apply(long a, long b) {
      return a * b + 1;
    }
  }

  private static final class Larger extends Binary {
    Larger(int depth) {
      super(depth);
    }

    @Override
    long apply(long a, long b) {
      return Math.max(a, b);
    }
  }

  private Dispatch() {}

  public static void main(String[] args) {
    Term term = term(10, 0);
    long sum = 0;
    for (int x = 100 * Integer.parseInt(args[0]); x > 0; x--) {
      sum = 31 * sum + term.at(x);
    }
    System.out.println(sum);
  }

  private static Term term(int depth, int choice) {
    if (depth == 0) {
      return choice % 2 == 0 ? new Constant(choice) : x -> x;
    }
    return switch (choice % 3) {
      case 0 -> new Sum(depth);
      case 1 -> new Product(depth);
      default -> new Larger(depth);
    };
  }
}
