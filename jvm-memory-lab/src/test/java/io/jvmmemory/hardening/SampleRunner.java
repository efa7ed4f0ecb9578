package io.jvmmemory.hardening;

/** A guest that runs one damaged class after another, since starting a guest takes long. */
public final class SampleRunner {
  private SampleRunner() {}

  /** Returns the number of the next class, or 0 while there is none. */
  private static native int next();

  private static native void finished(boolean linked);

  /** Never returns. */
  public static void main(String[] arguments) {
    while (true) {
      int number = next();
      if (number != 0) {
        finished(linksAndRuns("io.jvmmemory.hardening.Sample".concat(Integer.toString(number))));
      }
    }
  }

  private static boolean linksAndRuns(String name) {
    try {
      Class.forName(name).asSubclass(Runnable.class).getConstructor().newInstance().run();
      return true;
    } catch (Throwable thrown) {
      return !(thrown instanceof LinkageError || thrown instanceof ReflectiveOperationException);
    }
  }
}
