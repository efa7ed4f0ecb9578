package io.jvmmemory.testkit.model;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.ValueType;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** An instance, an array, or a mirror whose slots are its class's statics. */
public final class ModelObject {
  private static final long[] NO_BITS = {};
  private static final ModelObject[] NO_REFERENCES = {};

  private final int id;
  private final ModelType type;
  private final int slotCount;
  private final long[] bits;
  final @Nullable ModelObject[] references;
  private OptionalInt identityHash = OptionalInt.empty();

  int mark;

  // Of a reference object.
  boolean mayBeCleared;
  boolean usedSinceCollection;
  @Nullable Observation lastSeenIn;

  ModelObject(int id, ModelType type, int slotCount) {
    this.id = id;
    this.type = type;
    this.slotCount = slotCount;
    bits =
        type.isArray() && type.slotType(0) == ValueType.REFERENCE ? NO_BITS : new long[slotCount];
    references =
        type.isArray() && type.slotType(0) != ValueType.REFERENCE
            ? NO_REFERENCES
            : new ModelObject[slotCount];
  }

  /** Returns the number of objects that the model made before this one. */
  public int id() {
    return id;
  }

  /** Returns the class. */
  public ModelType type() {
    return type;
  }

  /** Returns the number of fields or elements. */
  public int slotCount() {
    return slotCount;
  }

  /** Returns whether a slot holds a reference. */
  public boolean isReference(int slot) {
    return type.slotType(slot) == ValueType.REFERENCE;
  }

  /**
   * Returns the first reference or primitive slot at or after {@code choice}, wrapping around, or
   * -1 if there is none. It passes over those that belong to the runtime.
   */
  public int chooseSlot(int choice, boolean reference) {
    int candidates = type.isArray() ? Math.min(1, slotCount()) : slotCount();
    for (int i = 0; i < candidates; i++) {
      int slot = Math.floorMod(choice + i, slotCount());
      if (isReference(slot) == reference && slot >= type.role().reservedSlots()) {
        return slot;
      }
    }
    return -1;
  }

  /** As {@link #chooseSlot}, for a reference that is not null. */
  public int chooseFilledSlot(int choice) {
    int slot = references.length == 0 ? 0 : Math.floorMod(choice, references.length);
    for (int i = 0; i < references.length; i++) {
      if (references[slot] != null && slot >= type.role().reservedSlots()) {
        return slot;
      }
      slot = slot + 1 == references.length ? 0 : slot + 1;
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
    if (bits.length > 0) {
      System.arraycopy(bits, from, destination.bits, to, count);
    }
    if (references.length > 0) {
      System.arraycopy(references, from, destination.references, to, count);
    }
  }

  /** Clears this reference object, and with it the value of an ephemeron. */
  public void clearReferent() {
    references[Role.REFERENT] = null;
    if (type.role() == Role.EPHEMERON) {
      references[Role.VALUE] = null;
    }
  }

  /** Follows the real reference object into the state that it was seen in, if that is allowed. */
  public boolean settleReferent(boolean cleared) {
    if (cleared && mayBeCleared) {
      clearReferent();
    }
    mayBeCleared = false;
    return cleared == (references[Role.REFERENT] == null);
  }

  ModelObject referent() {
    return requireNonNull(references[Role.REFERENT]);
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
    return type.name() + " #" + id + " of " + slotCount + " slots";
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
