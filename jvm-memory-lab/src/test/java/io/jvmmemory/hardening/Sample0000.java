package io.jvmmemory.hardening;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/** The class file that is damaged: it has most kinds of constant, attribute and instruction. */
public class Sample0000 implements Runnable {
  static final long LARGE = 1L << 40;
  static double total = 0.5;

  private final int[] counts = new int[4];
  private Sample0000 next;
  private long sum;

  /** Creates one, for a caller that knows only the name of the class. */
  public Sample0000() {}

  @Override
  public void run() {
    next = new Sample0000();
    List<Object> seen = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      counts[i & 3] += dense(i) + sparse(1000 * i);
      next.sum += LARGE / (i + 1);
      seen.add(i % 2 == 0 ? "text" : new float[i][2]);
    }
    IntSupplier size = () -> seen.size() + counts.length;
    total += Math.sqrt(size.getAsInt()) + guarded(seen.get(1));
  }

  private synchronized int guarded(Object value) {
    try {
      return value instanceof String text ? text.length() : ((int[]) value).length;
    } catch (ClassCastException e) {
      return ("sum " + sum).length();
    } finally {
      sum--;
    }
  }

  private static int dense(int key) {
    return switch (key) {
      case 0 -> 7;
      case 1 -> 300;
      case 2 -> 70_000;
      default -> -1;
    };
  }

  private static int sparse(int key) {
    return switch (key) {
      case 1000 -> 1;
      case 3000 -> 2;
      default -> 0;
    };
  }
}
