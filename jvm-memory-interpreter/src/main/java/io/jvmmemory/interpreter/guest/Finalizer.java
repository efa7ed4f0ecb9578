package io.jvmmemory.interpreter.guest;

/** The thread that runs {@code finalize} methods. */
final class Finalizer extends Thread {
  private Finalizer(ThreadGroup system) {
    super(system, "Finalizer");
  }

  static void start(ThreadGroup system) {
    Thread thread = new Finalizer(system);
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    while (true) {
      if (!finalizeNext()) {
        awaitCollection();
      }
    }
  }

  /** Does {@code Runtime.runFinalization}. */
  static void finalizeAll() {
    boolean any = true;
    while (any) {
      any = finalizeNext();
    }
  }

  /** Finalizes the object that has waited longest, and returns false if none waits. */
  private static native boolean finalizeNext();

  /** Returns once there may be an object to finalize. */
  private static native void awaitCollection();
}
