package io.jvmmemory.impl.classes;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.ForeignObjectException;
import io.jvmmemory.error.StaleReferenceException;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.impl.sync.Safepoints;
import io.jvmmemory.impl.sync.Stamps;
import io.jvmmemory.internal.MemoryOwner;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives out the ids that objects carry in their class word, and maps them back to classes. An id
 * alone tells an array: those of reference arrays are odd, and those of primitive arrays are fixed.
 */
public final class ClassTable {
  /** The bits of a class id. */
  static final int ID_BITS = 27;

  /** The even ids up to this one belong to primitive arrays. */
  private static final int LAST_PRIMITIVE_ARRAY_ID = primitiveArrayId(ValueType.DOUBLE);

  private static final int[] ELEMENT_SHIFTS =
      Arrays.stream(ValueType.values())
          .mapToInt(element -> Integer.numberOfTrailingZeros(element.bytes()))
          .toArray();

  private final Safepoints safepoints;
  private final MemoryOwner memory;
  private final long tag = Stamps.next() << Integer.SIZE;
  private final Set<RuntimeClass> classes = new LinkedHashSet<>();

  private final Ancestors ancestors = new Ancestors();
  private final Ids evenIds = new Ids(LAST_PRIMITIVE_ARRAY_ID + 2);
  private final Ids oddIds = new Ids(1);

  private volatile @Nullable RuntimeClass[] byId = new RuntimeClass[64];
  private @Nullable Supertypes arraySupertypes;

  ClassTable(Safepoints safepoints, MemoryOwner memory) {
    this.safepoints = safepoints;
    this.memory = memory;
  }

  /**
   * Returns the id of the class of arrays of {@code element}, which is the same in every runtime.
   */
  public static int primitiveArrayId(ValueType element) {
    return 2 * (element.ordinal() + 1);
  }

  public static boolean isReferenceArray(int id) {
    return (id & 1) != 0;
  }

  public static boolean isArray(int id) {
    return isReferenceArray(id) || id <= LAST_PRIMITIVE_ARRAY_ID;
  }

  public static boolean isPrimitiveArray(int id) {
    return !isReferenceArray(id) && id <= LAST_PRIMITIVE_ARRAY_ID;
  }

  /** Returns log2 of the bytes in an element of the primitive array class with this id. */
  public static int elementShift(int id) {
    return ELEMENT_SHIFTS[id / 2 - 1];
  }

  /** Returns a number that identifies this runtime, in the high half of a long. */
  public long tag() {
    return tag;
  }

  /** Returns the class of the objects that carry this id. For a mirror that is {@code Class}. */
  public RuntimeClass get(int id) {
    return requireNonNull(byId[id], "no class has this id");
  }

  public Ancestors ancestors() {
    return ancestors;
  }

  public boolean isInUse(int id) {
    return id >= 0 && id < byId.length && byId[id] != null;
  }

  /** Returns the class of an object. */
  public RuntimeClass classOf(int object) {
    return get(memory.memory().load(object + Memory.CLASS_WORD));
  }

  /** Returns {@code type} if it belongs to this runtime. */
  public RuntimeClass own(JvmClass type) {
    if (requireNonNull(type, "class") instanceof RuntimeClass own && own.tag() == tag) {
      return own;
    }
    throw notOwn(type);
  }

  /** Says why {@code type} cannot be used in this runtime. */
  public RuntimeException notOwn(JvmClass type) {
    if (!(type instanceof RuntimeClass)) {
      return Foreign.refusal(type, JvmClass.class);
    }
    return type.loader().isUnloaded()
        ? new StaleReferenceException("Class " + type + " has been unloaded")
        : new ForeignObjectException("Class " + type + " belongs to another model JVM");
  }

  /** Returns {@code field} if it belongs to this runtime and {@code object} has it. */
  public RuntimeField fieldOf(int object, JvmField field) {
    RuntimeClass owner = own(RuntimeField.of(field).owner());
    int classId = memory.memory().load(object + Memory.CLASS_WORD);
    if (field.isStatic()) {
      if (!((InstanceClass) owner).isMirrorId(classId)) {
        throw new TypeMismatchException(
            "Field "
                + field
                + " is static: use it on the mirror of "
                + owner
                + ", not on this "
                + get(classId));
      }
    } else if (!get(classId).isSubtypeOf(owner)) {
      throw new TypeMismatchException("An instance of " + get(classId) + " has no field " + field);
    }
    return (RuntimeField) field;
  }

  /** Returns the class of {@code object} if that is an array class. */
  public ArrayClass arrayClassOf(int object) {
    return asArray(classOf(object));
  }

  /** Returns {@code type}, the class of some object, if it is an array class. */
  public static ArrayClass asArray(RuntimeClass type) {
    if (type instanceof ArrayClass array) {
      return array;
    }
    throw new TypeMismatchException("An instance of " + type + " is not an array");
  }

  /** Runs a change to this table, away from pauses and other changes. This is not a safepoint. */
  <T> T change(Supplier<T> action) {
    return safepoints.inside(
        () -> {
          synchronized (this) {
            return action.get();
          }
        });
  }

  synchronized <T extends RuntimeClass> T add(T type) {
    int id =
        type instanceof ArrayClass array
            ? array.component() == null ? primitiveArrayId(array.element()) : oddIds.take()
            : evenIds.take();
    type.register(id, memory);
    bind(id, type);
    classes.add(type);
    type.loader().defined.add(type);
    return type;
  }

  /**
   * Frees the ids of a class that is unloaded. Its shapes last until they are reused, after the
   * pause.
   */
  synchronized void remove(RuntimeClass type) {
    classes.remove(type);
    free(type.id());
    if (type instanceof InstanceClass instanceClass && instanceClass.mirrorId != 0) {
      free(instanceClass.mirrorId);
    }
    type.unload();
  }

  private void free(int id) {
    @Nullable RuntimeClass[] table = byId;
    table[id] = null;
    ancestors.clear(id);
    (isReferenceArray(id) ? oddIds : evenIds).free.push(id);
  }

  /**
   * Returns an id for objects of {@code type} that have a layout of their own: mirrors with
   * statics.
   */
  synchronized int addVariant(InstanceClass type, FieldLayout layout) {
    int id = evenIds.take();
    memory.defineInstance(id, layout.words(), layout.slots(), type.isSpecial());
    bind(id, type);
    return id;
  }

  synchronized List<JvmClass> classes() {
    return List.copyOf(classes);
  }

  Memory memory() {
    return memory.memory();
  }

  Supertypes arraySupertypes() {
    return requireNonNull(arraySupertypes);
  }

  /** Creates the primitive array classes, once the supertypes of all arrays exist. */
  void startArrays(RuntimeLoader boot, Supertypes supertypes) {
    arraySupertypes = supertypes;
    for (ValueType element : ValueType.values()) {
      if (element != ValueType.REFERENCE) {
        add(ArrayClass.of(boot, element));
      }
    }
  }

  private void bind(int id, RuntimeClass type) {
    @Nullable RuntimeClass[] table = id < byId.length ? byId : Arrays.copyOf(byId, 2 * id);
    table[id] = type;
    ancestors.set(id, type);
    byId = table;
  }

  /** Every second id, from a first one on. */
  private static final class Ids {
    final Deque<Integer> free = new ArrayDeque<>();
    private int next;

    Ids(int first) {
      next = first;
    }

    int take() {
      if (!free.isEmpty()) {
        return free.pop();
      }
      checkState(next < 1 << ID_BITS, "A model JVM holds at most 2^%s classes", ID_BITS - 1);
      next += 2;
      return next - 2;
    }
  }
}
