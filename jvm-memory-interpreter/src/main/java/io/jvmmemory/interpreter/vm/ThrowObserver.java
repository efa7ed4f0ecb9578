package io.jvmmemory.interpreter.vm;

/** Hears of exceptions, by raw references that it must leave valid. */
public interface ThrowObserver {
  /** Called before any frame is unwound. */
  void thrown(GuestThread thread, long exception);

  /** Called when only the frames that began the thread are left. */
  void uncaught(GuestThread thread, long exception);
}
