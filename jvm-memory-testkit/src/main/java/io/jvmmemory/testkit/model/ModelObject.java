package io.jvmmemory.testkit.model;

import io.jvmmemory.classes.ValueType;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** An instance, an array, or a mirror whose slots are its class's statics. */
public final class ModelObject {
  private final ModelType type;
  private final long[] bits;
  private final @Nullable ModelObject[] references;
  private OptionalInt identityHash = OptionalInt.empty();

  /** Creates an object whose slots are all zero or null. */
  public ModelObject(ModelType type, int slotCount) {
    this.type = type;
    bits = new long[slotCount];
    references = new ModelObject[slotCount];
  }

  /** Returns the class. */
  public ModelType type() {
    return type;
  }

  /** Returns the number of fields or elements. */
  public int slotCount() {
    return bits.length;
  }

  /** Returns whether a slot holds a reference. */
  public boolean isReference(int slot) {
    return type.slotType(slot) == ValueType.REFERENCE;
  }

  /**
   * Returns the first reference or primitive slot at or after {@code choice}, wrapping around, or
   * -1 if there is none.
   */
  public int chooseSlot(int choice, boolean reference) {
    int candidates = type.isArray() ? Math.min(1, slotCount()) : slotCount();
    for (int i = 0; i < candidates; i++) {
      int slot = Math.floorMod(choice + i, slotCount());
      if (isReference(slot) == reference) {
        return slot;
      }
    }
    return -1;
  }

  /** Returns a primitive slot: an integer's value, or the raw bits of a float or double. */
  public long bits(int slot) {
    return bits[slot];
  }

  /** Writes as many of the low bits of {@code value} as a primitive slot holds. */
  public void setBits(int slot, long value) {
    bits[slot] = narrow(type.slotType(slot), value);
  }

  /** Returns what a reference slot refers to. */
  public @Nullable ModelObject reference(int slot) {
    return references[slot];
  }

  /** Writes a reference slot. */
  public void setReference(int slot, @Nullable ModelObject value) {
    references[slot] = value;
  }

  /** Copies slots to an object, which may be this one. */
  public void copySlots(int from, ModelObject destination, int to, int count) {
    System.arraycopy(bits, from, destination.bits, to, count);
    System.arraycopy(references, from, destination.references, to, count);
  }

  /** Returns the identity hash, if the program has asked for it. */
  public OptionalInt identityHash() {
    return identityHash;
  }

  /** Records the hash that the object must keep. */
  public void rememberHash(int hash) {
    identityHash = OptionalInt.of(hash);
  }

  @Override
  public String toString() {
    return type.name() + " of " + slotCount() + " slots";
  }

  private static long narrow(ValueType type, long value) {
    return switch (type) {
      case BOOLEAN -> value & 1;
      case BYTE -> (byte) value;
      case CHAR -> (char) value;
      case SHORT -> (short) value;
      case INT, FLOAT -> (int) value;
      case LONG, DOUBLE -> value;
      case REFERENCE -> throw new IllegalArgumentException("A reference has no bits");
    };
  }
}
