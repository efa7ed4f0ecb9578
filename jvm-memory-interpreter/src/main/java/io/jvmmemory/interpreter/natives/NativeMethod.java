package io.jvmmemory.interpreter.natives;

/** The body of a native method, or the part of it that follows a call back into the guest. */
@FunctionalInterface
public interface NativeMethod {
  /**
   * Reads the arguments from the frame's locals, and pushes the result on its operand stack.
   *
   * @throws io.jvmmemory.interpreter.error.GuestException to make the guest throw
   */
  void invoke(NativeCall call);
}
