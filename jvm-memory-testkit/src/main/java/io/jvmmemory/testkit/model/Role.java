package io.jvmmemory.testkit.model;

/** What an object is to the runtime. */
public enum Role {
  /** An instance or array that only the program cares about. */
  PLAIN(0),
  /** A mirror, whose slots are the statics of its class. */
  MIRROR(0),
  /** The object of a class loader. */
  LOADER(0),
  /** A string. */
  STRING(4),
  /** A reference queue. */
  QUEUE(1),
  /** A soft reference. */
  SOFT(5),
  /** A weak reference. */
  WEAK(4),
  /** A phantom reference. */
  PHANTOM(4),
  /** An ephemeron. */
  EPHEMERON(5);

  /** The slot of a reference's referent, or of an ephemeron's key. */
  public static final int REFERENT = 0;

  /** The slot of the queue that a reference will be put on. */
  public static final int QUEUE_TO_JOIN = 1;

  /** The slot that links a reference to the next on its queue. */
  public static final int NEXT = 2;

  /** The slot of an ephemeron's value. */
  public static final int VALUE = 4;

  /** The slot in which the runtime notes when a soft reference was last used. */
  public static final int TIMESTAMP = 4;

  /** The slot of a queue's first reference. */
  public static final int HEAD = 0;

  private final int reservedSlots;

  Role(int reservedSlots) {
    this.reservedSlots = reservedSlots;
  }

  /** Returns how many of the first slots a program leaves to the runtime. */
  public int reservedSlots() {
    return reservedSlots;
  }

  /** Returns whether such an object has a referent. */
  public boolean isReference() {
    return compareTo(SOFT) >= 0;
  }
}
