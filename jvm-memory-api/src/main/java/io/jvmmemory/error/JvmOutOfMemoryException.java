package io.jvmmemory.error;

/** The model's {@code OutOfMemoryError}, with HotSpot's message. Drop references and go on. */
public final class JvmOutOfMemoryException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** A data area that can run out. */
  public enum Area {
    /** Metaspace, at {@code MaxMetaspaceSize}. */
    METASPACE,
    /** The class space within Metaspace, at {@code CompressedClassSpaceSize}. */
    CLASS_SPACE,
    /** The permanent generation of JDK 6 and 7, at {@code MaxPermSize}. */
    PERMANENT_GENERATION,
    /** The code cache, at {@code ReservedCodeCacheSize}. */
    CODE_CACHE,
    /** The memory for threads' stacks. */
    STACKS,
    /** Direct buffers: their limit, or the host's memory. */
    DIRECT_MEMORY,
    /** The heap, or the limit on the length of an array. */
    HEAP
  }

  private final Area area;

  /** Reports that {@code area} is exhausted. */
  public JvmOutOfMemoryException(Area area, String message) {
    super(message);
    this.area = area;
  }

  /** Returns the area that ran out. */
  public Area area() {
    return area;
  }
}
