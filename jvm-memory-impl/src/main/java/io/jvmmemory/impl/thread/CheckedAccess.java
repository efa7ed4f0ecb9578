package io.jvmmemory.impl.thread;

import static io.jvmmemory.collector.Memory.ELEMENTS_WORD;
import static io.jvmmemory.collector.Memory.LENGTH_WORD;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.impl.classes.ArrayClass;
import io.jvmmemory.impl.classes.ClassTable;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.classes.RuntimeField;
import io.jvmmemory.impl.heap.Barriers;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.Primitives;
import io.jvmmemory.impl.heap.Ranges;
import io.jvmmemory.impl.heap.Volatiles;
import io.jvmmemory.impl.tracing.Liveness;
import java.util.Locale;
import java.util.Objects;

/**
 * Access with every check spelled out: volatile and weak fields, short elements, copies, and all
 * that must be refused. Values are as {@link Primitives#load} returns them.
 */
public final class CheckedAccess {
  private final Memory memory;
  private final ClassTable classes;
  private final Primitives primitives;
  private final Ranges ranges;
  private final Volatiles volatiles;
  private final Barriers barriers;
  private final Liveness liveness;

  CheckedAccess(HeapCore core) {
    memory = core.memory();
    classes = core.classes();
    primitives = core.primitives();
    ranges = new Ranges(primitives);
    volatiles = core.volatiles();
    barriers = core.barriers();
    liveness = core.liveness();
  }

  /** Returns {@code index} if an array of this length has it. */
  public static int checkIndex(int index, int length) {
    if (index < 0 || index >= length) {
      throw outOfBounds(index, length);
    }
    return index;
  }

  static boolean isRange(int start, int count, int length) {
    return (start | count) >= 0 && count <= length - start;
  }

  private static ArrayIndexOutOfBoundsException outOfBounds(int index, int length) {
    return new ArrayIndexOutOfBoundsException(
        "Index " + index + " out of bounds for length " + length);
  }

  long load(int object, RuntimeField field, ValueType as) {
    long address = fieldAt(object, field, as);
    long value =
        field.isVolatile()
            ? volatiles.load(address, field.type())
            : primitives.load(address, field.type());
    return field.isWeak() ? barriers.weaklyLoaded((int) value) : value;
  }

  void store(int object, RuntimeField field, ValueType as, long value) {
    if (as == ValueType.REFERENCE) {
      storeReference(object, field, (int) value);
    } else if (field.isVolatile()) {
      volatiles.store(fieldAt(object, field, as), field.type(), value);
    } else {
      primitives.store(fieldAt(object, field, as), field.type(), value);
    }
  }

  private void storeReference(int object, RuntimeField field, int target) {
    int slot = slotFor(object, field, target);
    if (field.isVolatile()) {
      barriers.storeVolatile(object, slot, target);
    } else {
      barriers.store(object, slot, target);
    }
  }

  /** Returns the slot of a field of {@code object}, if that can hold {@code target}. */
  int slotFor(int object, RuntimeField field, int target) {
    fieldAt(object, field, ValueType.REFERENCE);
    if (target != 0 && !field.accepts(classes.classOf(target))) {
      throw new TypeMismatchException(
          "Field " + field + " cannot hold an instance of " + classes.classOf(target));
    }
    return object + field.word();
  }

  long load(int array, int index, ValueType as) {
    ArrayClass type = classes.arrayClassOf(array);
    return primitives.load(elementAt(array, type, index, as), type.element());
  }

  void store(int array, int index, ValueType as, long value) {
    ArrayClass type = classes.arrayClassOf(array);
    primitives.store(elementAt(array, type, index, as), type.element(), value);
  }

  /** Returns the class of the elements of {@code array}, which must be references. */
  RuntimeClass componentOf(int array) {
    ArrayClass type = classes.arrayClassOf(array);
    RuntimeClass component = type.component();
    if (component == null) {
      throw mismatch("An element of " + type, ValueType.REFERENCE);
    }
    return component;
  }

  void checkElement(RuntimeClass component, int value) {
    RuntimeClass type = classes.classOf(value);
    if (!type.isSubtypeOf(component)) {
      throw new ArrayStoreException(type.name());
    }
  }

  void copyElements(int source, int from, int destination, int to, int count) {
    if (!(classes.classOf(source) instanceof ArrayClass sourceType)
        || !(classes.classOf(destination) instanceof ArrayClass destinationType)
        || sourceType.element() != destinationType.element()) {
      throw new ArrayStoreException(
          "arraycopy: cannot copy "
              + classes.classOf(source)
              + " into "
              + classes.classOf(destination));
    }
    checkRange("source", source, from, count);
    checkRange("destination", destination, to, count);
    RuntimeClass component = destinationType.component();
    if (component == null) {
      int shift = sourceType.elementShift();
      ranges.copy(
          Primitives.elementAt(source, from, shift),
          Primitives.elementAt(destination, to, shift),
          (long) count << shift);
      return;
    }
    int first = source + ELEMENTS_WORD + from;
    if (!sourceType.isSubtypeOf(destinationType)) {
      for (int slot = first; slot < first + count; slot++) {
        int value = memory.load(slot);
        if (value != 0) {
          checkElement(component, value);
        }
      }
    }
    barriers.copy(destination, destination + ELEMENTS_WORD + to, first, count);
  }

  void fillElements(int array, int from, int count) {
    ArrayClass type = classes.arrayClassOf(array);
    Objects.checkFromIndexSize(from, count, memory.load(array + LENGTH_WORD));
    if (type.component() != null) {
      for (long done = 1; done < count; done *= 2) {
        copyElements(array, from, array, from + (int) done, (int) Math.min(done, count - done));
      }
    } else if (count > 0) {
      ranges.fill(Primitives.elementAt(array, from, type.elementShift()), type.element(), count);
    }
  }

  /** Gives a new object the contents of another of its class and size, but not its header. */
  void copyContents(int original, int copy) {
    int header = Memory.CLASS_WORD + 1;
    memory.move(original + header, copy + header, memory.sizeOf(copy) - header);
    for (int weak = liveness.references().weakSlots(copy); weak != 0; weak &= weak - 1) {
      barriers.weaklyLoaded(memory.load(copy + Integer.numberOfTrailingZeros(weak)));
    }
    barriers.initialized(copy);
  }

  long fieldAt(int object, RuntimeField field, ValueType as) {
    classes.fieldOf(object, field);
    if (computational(field.type()) != as) {
      throw mismatch("Field " + field, as);
    }
    if (field.isWeak()) {
      liveness.references().touch(object, liveness.softPolicy().now());
    }
    return Primitives.at(object, field.offset());
  }

  long elementAt(int array, ArrayClass type, int index, ValueType as) {
    if (computational(type.element()) != as) {
      throw mismatch("An element of " + type, as);
    }
    return Primitives.elementAt(
        array, checkIndex(index, memory.load(array + LENGTH_WORD)), type.elementShift());
  }

  private void checkRange(String role, int array, int start, int count) {
    int length = memory.load(array + LENGTH_WORD);
    if (!isRange(start, count, length)) {
      throw new ArrayIndexOutOfBoundsException(
          "arraycopy: "
              + count
              + " elements from "
              + role
              + " index "
              + start
              + " out of bounds for length "
              + length);
    }
  }

  private static ValueType computational(ValueType type) {
    return type.bytes() < Integer.BYTES ? ValueType.INT : type;
  }

  private static TypeMismatchException mismatch(String what, ValueType as) {
    return new TypeMismatchException(
        what + " cannot be used as " + as.name().toLowerCase(Locale.ROOT));
  }
}
