package io.jvmmemory.testkit.snapshot;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.heap.HeapObject;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One object at one moment. Its <em>slots</em> are its elements, or its fields with a mirror's
 * statics first. Garbage has none, because what it holds is nobody's concern.
 */
public final class ObjectSnapshot {
  /** What a null reference slot holds. */
  public static final int NULL = -1;

  private final long address;
  private final JvmClass type;
  private final long sizeBytes;
  private final String space;
  private final @Nullable Contents contents;

  /** What a reachable object holds. An array has one slot type for all its values. */
  static final class Contents {
    private final OptionalInt identityHash;
    private final ValueType[] types;
    private final long[] values;

    Contents(OptionalInt identityHash, ValueType[] types, long[] values) {
      this.identityHash = identityHash;
      this.types = types;
      this.values = values;
    }
  }

  ObjectSnapshot(HeapObject view, String space, @Nullable Contents contents) {
    address = view.address();
    type = view.type();
    sizeBytes = view.sizeBytes();
    this.space = space;
    this.contents = contents;
  }

  /** Returns the address in bytes. */
  public long address() {
    return address;
  }

  /** Returns the class. */
  public JvmClass type() {
    return type;
  }

  /** Returns the size with header and padding. */
  public long sizeBytes() {
    return sizeBytes;
  }

  /** Returns the name of the space. */
  public String space() {
    return space;
  }

  /** Returns whether a root leads to this object. */
  public boolean isReachable() {
    return contents != null;
  }

  /** Returns the identity hash of a reachable object, if it has one. */
  public OptionalInt identityHash() {
    return requireNonNull(contents).identityHash;
  }

  /** Returns the number of slots. */
  public int slotCount() {
    return contents == null ? 0 : contents.values.length;
  }

  /** Returns whether a slot holds a reference. */
  public boolean isReference(int slot) {
    ValueType[] types = requireNonNull(contents).types;
    return types[types.length == 1 ? 0 : slot] == ValueType.REFERENCE;
  }

  /**
   * Returns a primitive's bits, those of a float with their sign extended, or for a reference its
   * target's index in {@link HeapSnapshot#objects} or {@link #NULL}.
   */
  public long value(int slot) {
    return requireNonNull(contents).values[slot];
  }

  @Override
  public String toString() {
    return type.name() + " of " + sizeBytes + " bytes at " + address + " in " + space;
  }
}
