package io.jvmmemory.interpreter.natives;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.RawAccess;

/** What a native method works with, as a JNI function does with its {@code JNIEnv}. */
public interface NativeCall {
  /** Returns the runtime that the guest runs on. */
  Jvm jvm();

  /** Returns the native method's frame. Its locals are the receiver and the arguments. */
  Frame frame();

  /** Returns the calling thread's access to the heap. */
  RawAccess raw();

  /**
   * Has the guest run exactly {@code method}, on the arguments at the top of the operand stack,
   * once the present body returns. Then {@code then} takes over, with the result in their place. If
   * the method throws, so does the native method.
   *
   * @throws IllegalStateException if the present body has already made a call
   */
  void callBack(JvmMethod method, NativeMethod then);
}
