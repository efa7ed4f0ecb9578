package io.jvmmemory.collector;

/**
 * The runtime's half of one search for live objects. Call {@link #roots}, trace what is reachable,
 * then call {@link #finish}.
 */
public interface Trace {
  /** Passes each strong root to {@link Tracer#trace}, and stores the result in it. */
  void roots(Tracer tracer);

  /**
   * Tells the runtime that a {@linkplain Memory#isSpecial special} object is alive, once, at the
   * address that it has for the rest of the trace. In a full collection this is required, since it
   * is how an instance keeps its class. Any other collection may leave it out for any object, and
   * then treats all of that object's slots as strong.
   *
   * @return a mask of the slots in the object's first window that are weak, and must not be traced
   */
  int discover(int object);

  /**
   * Settles everything that is weaker than a root: it revives through {@code tracer} what must be
   * kept, updates what survived and clears what did not. The tracer is drained first and
   * afterwards.
   *
   * <p>It writes the weak slots of discovered objects with no barrier. If such a slot can need an
   * entry in a remembered set, make that afterwards, or else do not discover its object.
   */
  void finish(Tracer tracer);
}
