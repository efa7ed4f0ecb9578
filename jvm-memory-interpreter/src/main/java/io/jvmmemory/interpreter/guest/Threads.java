package io.jvmmemory.interpreter.guest;

/** The beginning and the end of a thread. */
final class Threads {
  private Threads() {}

  /** The whole life of a thread that has been started. */
  @SuppressWarnings("DoNotCall") // This is the new thread.
  static void run() {
    try {
      Thread.currentThread().run();
    } catch (Throwable uncaught) {
      report(uncaught);
    }
    end();
  }

  static void report(Throwable uncaught) {
    Thread thread = Thread.currentThread();
    try {
      thread.getUncaughtExceptionHandler().uncaughtException(thread, uncaught);
    } catch (Throwable failure) {
      handlerFailed(failure);
    }
  }

  /** Has the current thread's object say that it has ended, and wakes those that join it. */
  static void end() {
    exit();
    Thread thread = Thread.currentThread();
    synchronized (thread) {
      markTerminated();
      thread.notifyAll();
    }
  }

  /** Says so on standard error, without allocating. */
  private static native void handlerFailed(Throwable failure);

  /** Runs the JDK's clean-up of the current thread, and ignores its failure. */
  private static native void exit();

  private static native void markTerminated();
}
