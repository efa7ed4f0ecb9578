package io.jvmmemory.interpreter.vm;

/** The body of a native method, or a continuation of it, with the machine's own services. */
@FunctionalInterface
public interface Native {
  /** A void method that has nothing to do here, or a continuation that only returns the result. */
  Native NOTHING = call -> {};

  /** Returns a method whose int or boolean result is fixed. */
  static Native returning(int value) {
    return call -> call.push(value);
  }

  static Native returningNull() {
    return call -> call.pushReference(0);
  }

  /** Runs in the method's frame, which completes unless this calls, or suspends the thread. */
  void run(Call call);
}
