package io.jvmmemory.thread;

import io.jvmmemory.classes.JvmClass;

/**
 * One thread's part in the initialization of classes (JVMS 5.5). The runtime keeps the states, and
 * the engine runs the code, so no call here blocks or needs the host's stack.
 */
public interface ClassInitialization {
  /** What a thread that needs a class has to do. */
  enum Step {
    /** Use the class: it is initialized, or this thread is already initializing it. */
    PROCEED,
    /** Ask again later: another thread is initializing it. */
    WAIT,
    /**
     * Initialize each of {@link JvmClass#supertypesToInitialize}, run {@link JvmClass#initializer}
     * if there is one, and then call {@link ClassInitialization#complete} or {@link
     * ClassInitialization#fail}.
     */
    INITIALIZE
  }

  /**
   * Links {@code type}, and claims its initialization if no thread has. The claim gives each static
   * field its {@linkplain io.jvmmemory.classes.JvmField#constantValue constant value}. This is a
   * safepoint, unless the class is initialized.
   *
   * @throws io.jvmmemory.error.LinkageException if linking fails or the class is erroneous, as it
   *     is once a thread has been closed while initializing it
   */
  Step begin(JvmClass type);

  /**
   * Makes {@code type} initialized.
   *
   * @throws IllegalStateException if this thread is not initializing it
   */
  void complete(JvmClass type);

  /**
   * Makes {@code type} erroneous.
   *
   * @throws IllegalStateException if this thread is not initializing it
   */
  void fail(JvmClass type);
}
