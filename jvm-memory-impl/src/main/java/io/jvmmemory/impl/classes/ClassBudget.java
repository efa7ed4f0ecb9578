package io.jvmmemory.impl.classes;

/** What classes are charged to, as they enter and leave the method area. */
public interface ClassBudget {
  /**
   * Makes room for a class, or throws. This is a safepoint, and the caller has the runtime's lock.
   *
   * @return what charges the class, once nothing else can fail
   */
  Runnable reserve(InstanceClass type);

  /** Charges an array class. Making one is no safepoint, so this neither collects nor refuses. */
  void charge(ArrayClass type);

  /** Runs the collection that exhausted metadata would. The caller has the runtime's lock. */
  void collect();

  /** Gives back all that a loader's classes were charged. The world is stopped. */
  void release(RuntimeLoader loader);
}
