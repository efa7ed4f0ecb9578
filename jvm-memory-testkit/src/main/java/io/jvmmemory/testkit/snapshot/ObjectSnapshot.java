package io.jvmmemory.testkit.snapshot;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.heap.HeapObject;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One object at one moment. Its <em>slots</em> are its elements, or its fields with a mirror's
 * statics first. Garbage has none, because what it holds is nobody's concern and may dangle.
 */
public final class ObjectSnapshot {
  /** What a null reference slot holds. */
  public static final int NULL = -1;

  private static final long[] NO_SLOTS = {};

  private final HeapSnapshot heap;
  private final long address;
  private final JvmClass type;
  private final long sizeBytes;
  private final String space;

  // The camera sets these if it reaches the object, before anything else sees it.
  @Nullable Shape shape;
  OptionalInt identityHash = OptionalInt.empty();
  long[] values = NO_SLOTS;

  ObjectSnapshot(HeapSnapshot heap, HeapObject view, String space) {
    this.heap = heap;
    address = view.address();
    type = view.type();
    sizeBytes = view.sizeBytes();
    this.space = space;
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

  /**
   * Returns whether slots of any strength lead here from a root, or from a class or loader that has
   * not been unloaded.
   */
  public boolean isReachable() {
    return shape != null;
  }

  /** Returns the identity hash of a reachable object, if it has one. */
  public OptionalInt identityHash() {
    return identityHash;
  }

  /** Returns the objects that its slots refer to, weak ones included, in the order of the slots. */
  public List<ObjectSnapshot> references() {
    return IntStream.range(0, values.length)
        .filter(slot -> isReference(slot) && values[slot] != NULL)
        .mapToObj(slot -> heap.object((int) values[slot]))
        .toList();
  }

  /**
   * Returns a shortest path from a root, as one {@code holder -> object} for each reference. It is
   * empty for garbage.
   */
  public List<String> path() {
    return heap.pathTo(this);
  }

  /** Returns the number of slots. */
  public int slotCount() {
    return values.length;
  }

  /** Returns whether a slot holds a reference. */
  public boolean isReference(int slot) {
    Shape known = requireNonNull(shape);
    return known.types[known.isArray ? 0 : slot] == ValueType.REFERENCE;
  }

  /** Returns whether a collection may clear a slot: it is a referent, or an ephemeron's value. */
  public boolean isWeak(int slot) {
    Shape known = requireNonNull(shape);
    return slot == known.referentSlot || slot == known.valueSlot;
  }

  /**
   * Returns a primitive's bits, those of a float with their sign extended, or for a reference its
   * target's index in {@link HeapSnapshot#objects} or {@link #NULL}.
   */
  public long value(int slot) {
    return values[slot];
  }

  /** Returns how Java source would name a slot, as in {@code .next} or {@code [3]}. */
  public String slotName(int slot) {
    return requireNonNull(shape).slotName(slot);
  }

  @Override
  public String toString() {
    return type.name() + " of " + sizeBytes + " bytes at " + address + " in " + space;
  }
}
