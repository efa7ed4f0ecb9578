package io.jvmmemory.testkit.operations;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded draws of operands, which favour the values that collectors get wrong. */
public final class Dice {
  private final SplittableRandom random;

  /** Creates dice whose draws follow from {@code seed}. */
  public Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  /** Returns a number from 0 up to, but not including, {@code bound}. */
  public int below(int bound) {
    return random.nextInt(bound);
  }

  /** Returns true once in {@code times}. */
  public boolean oneIn(int times) {
    return below(times) == 0;
  }

  /** Returns one of {@code choices}. */
  public <T> T among(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** Returns the number of a variable. */
  public int variable() {
    return below(Mutator.VARIABLES);
  }

  /** Returns the number of a variable, or once in {@code times} -1 for null. */
  public int variableOrNull(int times) {
    return oneIn(times) ? -1 : variable();
  }

  /** Returns the number of a class: often one of the newest, which count from -1 down. */
  public int type() {
    return below(10) - 2;
  }

  /** Returns a slot: often one of the first, or one of the last, which count from -1 down. */
  public int slot() {
    return oneIn(3) ? below(200) : below(6) - 2;
  }

  /** Returns an array length: mostly small, sometimes around a bitmap word, or several cards. */
  public int length() {
    return oneIn(16) ? below(400) : oneIn(6) ? 26 + below(40) : below(10);
  }

  /** Returns a primitive value, which often looks like an address in a tiny heap. */
  public long bits() {
    return oneIn(2) ? 128 + 2L * below(512) : random.nextLong();
  }

  /** Returns a way to reach an object. */
  public Access access() {
    return oneIn(2) ? Access.HANDLE : Access.RAW;
  }
}
