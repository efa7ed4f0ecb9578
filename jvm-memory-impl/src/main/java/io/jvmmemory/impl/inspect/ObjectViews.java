package io.jvmmemory.impl.inspect;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.StaleReferenceException;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.impl.classes.ClassTable;
import io.jvmmemory.impl.classes.Foreign;
import io.jvmmemory.impl.classes.Mirrors;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.Primitives;
import io.jvmmemory.impl.sync.HostThread;
import io.jvmmemory.impl.thread.CheckedAccess;
import java.util.Optional;
import java.util.OptionalInt;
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
    if (!(view instanceof View own)) {
      throw Foreign.refusal(view, HeapObject.class);
    }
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
      return core.safepoints().exclusively(() -> core.spaces().nameOfSpaceAt(objectOf(this)));
    }

    @Override
    public OptionalInt identityHash() {
      HostThread host = core.safepoints().enter();
      try {
        int hash = core.memory().load(objectOf(this) + Memory.HASH_WORD);
        return hash == 0 ? OptionalInt.empty() : OptionalInt.of(hash);
      } finally {
        core.safepoints().exit(host);
      }
    }

    @Override
    public Optional<JvmClass> mirroredClass() {
      HostThread host = core.safepoints().enter();
      try {
        return Optional.ofNullable(mirrors.mirroredBy(objectOf(this)));
      } finally {
        core.safepoints().exit(host);
      }
    }

    @Override
    public int length() {
      HostThread host = core.safepoints().enter();
      try {
        return lengthInside();
      } finally {
        core.safepoints().exit(host);
      }
    }

    private int lengthInside() {
      objectOf(this);
      ClassTable.asArray(type);
      return core.memory().load(object + Memory.LENGTH_WORD);
    }

    @Override
    public long bits(JvmField field) {
      HostThread host = core.safepoints().enter();
      try {
        return core.primitives()
            .load(addressOf(field), checked(field.type(), /* asReference= */ false));
      } finally {
        core.safepoints().exit(host);
      }
    }

    @Override
    public long bits(int index) {
      HostThread host = core.safepoints().enter();
      try {
        return core.primitives()
            .load(
                addressOf(index),
                checked(ClassTable.asArray(type).element(), /* asReference= */ false));
      } finally {
        core.safepoints().exit(host);
      }
    }

    @Override
    public @Nullable HeapObject reference(JvmField field) {
      HostThread host = core.safepoints().enter();
      try {
        return follow(addressOf(field), field.type());
      } finally {
        core.safepoints().exit(host);
      }
    }

    @Override
    public @Nullable HeapObject reference(int index) {
      HostThread host = core.safepoints().enter();
      try {
        return follow(addressOf(index), ClassTable.asArray(type).element());
      } finally {
        core.safepoints().exit(host);
      }
    }

    private long addressOf(JvmField field) {
      return Primitives.at(object, core.classes().fieldOf(objectOf(this), field).offset());
    }

    private long addressOf(int index) {
      return Primitives.elementAt(
          object,
          CheckedAccess.checkIndex(index, lengthInside()),
          ClassTable.asArray(type).elementShift());
    }

    private @Nullable HeapObject follow(long address, ValueType valueType) {
      checked(valueType, /* asReference= */ true);
      int target = core.memory().load((int) (address / Memory.WORD_BYTES));
      return target == 0 ? null : of(target);
    }

    private static ValueType checked(ValueType valueType, boolean asReference) {
      if (asReference != (valueType == ValueType.REFERENCE)) {
        throw new TypeMismatchException(
            "A value of type "
                + valueType
                + " is read with "
                + (asReference ? "bits()" : "reference()"));
      }
      return valueType;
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
