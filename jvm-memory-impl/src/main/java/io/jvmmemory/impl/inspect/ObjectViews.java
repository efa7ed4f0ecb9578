package io.jvmmemory.impl.inspect;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.StaleReferenceException;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.impl.classes.ArrayClass;
import io.jvmmemory.impl.classes.Mirrors;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.Primitives;
import io.jvmmemory.impl.thread.CheckedAccess;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes read-only views of the objects of one runtime. */
final class ObjectViews {
  private final HeapCore core;
  private final Mirrors mirrors;

  ObjectViews(HeapCore core, Mirrors mirrors) {
    this.core = core;
    this.mirrors = mirrors;
  }

  HeapObject of(int object) {
    return new View(object);
  }

  /** Returns the object of a view that is still valid. */
  int objectOf(HeapObject view) {
    View own = (View) view;
    if (own.stamp != core.pauses().stamp()) {
      throw new StaleReferenceException(
          "The view of " + view + " is from before a collection, or from another model JVM");
    }
    return own.object;
  }

  /** Returns how Java source would name a slot of {@code holder}. */
  String slotName(int holder, int slot) {
    RuntimeClass type = core.classes().classOf(holder);
    if (type.isArray()) {
      return "[" + (slot - holder - Memory.ELEMENTS_WORD) + "]";
    }
    RuntimeClass mirrored = mirrors.mirroredBy(holder);
    Stream<JvmField> statics =
        mirrored == null
            ? Stream.empty()
            : mirrored.declaredFields().stream().filter(JvmField::isStatic);
    int offset = (slot - holder) * Memory.WORD_BYTES;
    return Stream.concat(type.instanceFields().stream(), statics)
        .filter(field -> field.offset() == offset)
        .map(field -> "." + field.name())
        .findFirst()
        .orElse("+" + offset);
  }

  private final class View implements HeapObject {
    private final int object;
    private final long stamp = core.pauses().stamp();
    private final RuntimeClass type;
    private final int words;

    View(int object) {
      this.object = object;
      type = core.classes().classOf(object);
      words = core.memory().sizeOf(object);
    }

    @Override
    public long address() {
      return Primitives.at(object, 0);
    }

    @Override
    public JvmClass type() {
      return type;
    }

    @Override
    public long sizeBytes() {
      return (long) words * Memory.WORD_BYTES;
    }

    @Override
    public String space() {
      return core.safepoints()
          .exclusively(() -> core.spaces().containing(objectOf(this)).usage().name());
    }

    @Override
    public OptionalInt identityHash() {
      int hash = reading(() -> core.memory().load(object + Memory.HASH_WORD));
      return hash == 0 ? OptionalInt.empty() : OptionalInt.of(hash);
    }

    @Override
    public Optional<JvmClass> mirroredClass() {
      return reading(() -> Optional.ofNullable(mirrors.mirroredBy(object)));
    }

    @Override
    public int length() {
      return reading(
          () -> {
            core.classes().arrayClassOf(object);
            return core.memory().load(object + Memory.LENGTH_WORD);
          });
    }

    @Override
    public long bits(JvmField field) {
      return reading(() -> load(field, /* asReference= */ false));
    }

    @Override
    public long bits(int index) {
      return reading(() -> load(index, /* asReference= */ false));
    }

    @Override
    public @Nullable HeapObject reference(JvmField field) {
      return reading(() -> view(load(field, /* asReference= */ true))).orElse(null);
    }

    @Override
    public @Nullable HeapObject reference(int index) {
      return reading(() -> view(load(index, /* asReference= */ true))).orElse(null);
    }

    private Optional<HeapObject> view(long target) {
      return target == 0 ? Optional.empty() : Optional.of(of((int) target));
    }

    private long load(JvmField field, boolean asReference) {
      return load(
          Primitives.at(object, core.classes().fieldOf(object, field).offset()),
          field.type(),
          asReference);
    }

    private long load(int index, boolean asReference) {
      ArrayClass array = core.classes().arrayClassOf(object);
      CheckedAccess.checkIndex(index, core.memory().load(object + Memory.LENGTH_WORD));
      return load(
          Primitives.elementAt(object, index, array.elementShift()), array.element(), asReference);
    }

    private long load(long address, ValueType valueType, boolean asReference) {
      if (asReference != (valueType == ValueType.REFERENCE)) {
        throw new TypeMismatchException(
            "A value of type "
                + valueType
                + " is read with "
                + (asReference ? "bits()" : "reference()"));
      }
      return core.primitives().load(address, valueType);
    }

    private <T> T reading(Supplier<T> read) {
      return core.safepoints()
          .inside(
              () -> {
                objectOf(this);
                return read.get();
              });
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof View view && view.object == object && view.stamp == stamp;
    }

    @Override
    public int hashCode() {
      return object;
    }

    @Override
    public String toString() {
      return type + "@0x" + Long.toHexString(address());
    }
  }
}
