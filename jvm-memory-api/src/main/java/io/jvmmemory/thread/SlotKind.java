package io.jvmmemory.thread;

/** What a local variable or operand slot holds. The kinds make a frame's roots exact. */
public enum SlotKind {
  /** A local variable that has not been written, or whose long or double lost its other half. */
  UNSET,
  /** An int, or a narrower integer or boolean. */
  INT,
  /** A float. */
  FLOAT,
  /** A reference, which may be null. */
  REFERENCE,
  /** A PC that {@code jsr} pushed for {@code ret} (JVMS 2.3.3). */
  RETURN_ADDRESS,
  /** The first of the two slots of a long. */
  LONG,
  /** The first of the two slots of a double. */
  DOUBLE,
  /** The second slot of a long or double. */
  SECOND_HALF
}
