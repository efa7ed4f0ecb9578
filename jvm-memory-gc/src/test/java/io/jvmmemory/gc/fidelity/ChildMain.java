package io.jvmmemory.gc.fidelity;

import java.io.DataInputStream;
import java.io.IOException;

/**
 * Runs the steps on its standard input on the JVM's own heap. Between its first and last collection
 * it allocates nothing but what they say.
 */
final class ChildMain {
  static final String ERRORS = "errors ";

  private static final Object[] SLOTS = new Object[Step.SLOTS];
  private static final Object[] START_UP_DATA = new Object[1];

  private ChildMain() {}

  public static void main(String[] args) throws IOException {
    DataInputStream input = new DataInputStream(System.in);
    START_UP_DATA[0] = new byte[input.readInt()];
    Step[] steps = new Step[input.readInt()];
    for (int i = 0; i < steps.length; i++) {
      steps[i] =
          new Step(
              Step.Kind.values()[input.readInt()],
              input.readInt(),
              input.readInt(),
              input.readInt());
    }
    // Resolving a class allocates, so this goes through the code once, and into its handler.
    run(new Step(Step.Kind.KEEP, 0, 1, Step.HEADER_BYTES));
    run(new Step(Step.Kind.KEEP, 0, Integer.MAX_VALUE, 0));

    System.gc();
    int errors = 0;
    for (Step step : steps) {
      errors += run(step) ? 0 : 1;
    }
    for (int slot = 0; slot < SLOTS.length; slot++) {
      SLOTS[slot] = null;
    }
    System.gc();
    System.out.print(ERRORS);
    System.out.println(errors);
  }

  private static boolean run(Step step) {
    try {
      switch (step.kind()) {
        case KEEP -> {
          SLOTS[step.slot()] = null;
          SLOTS[step.slot()] = new Object[step.count()];
          for (int i = 0; i < step.count(); i++) {
            store(allocate(step), step.slot(), i);
          }
        }
        case WASTE -> {
          for (int i = 0; i < step.count(); i++) {
            allocate(step);
          }
        }
        case DROP -> SLOTS[step.slot()] = null;
        case COLLECT -> System.gc();
      }
      return true;
    } catch (OutOfMemoryError e) {
      return false;
    }
  }

  private static byte[] allocate(Step step) {
    return new byte[step.bytes() - Step.HEADER_BYTES];
  }

  private static void store(byte[] array, int slot, int index) {
    ((Object[]) SLOTS[slot])[index] = array;
  }
}
