package io.jvmmemory.impl.thread;

import static io.jvmmemory.classes.ValueType.DOUBLE;
import static io.jvmmemory.classes.ValueType.FLOAT;
import static io.jvmmemory.classes.ValueType.INT;
import static io.jvmmemory.classes.ValueType.LONG;
import static io.jvmmemory.classes.ValueType.REFERENCE;
import static io.jvmmemory.collector.Memory.CLASS_WORD;
import static io.jvmmemory.collector.Memory.LENGTH_WORD;

import io.jvmmemory.classes.ConstantSlot;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.impl.classes.ArrayClass;
import io.jvmmemory.impl.classes.ClassTable;
import io.jvmmemory.impl.classes.InstanceClass;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.classes.RuntimeField;
import io.jvmmemory.impl.heap.MutatorThread;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.RawAccess;
import io.jvmmemory.thread.RawAtomics;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One thread's access to objects through raw references. */
final class ThreadAccess extends WordAccess implements RawAccess {
  // The compiler folds these, which it cannot do with an enum's ordinal.
  private static final int INT_TYPE = INT.ordinal();
  private static final int FLOAT_TYPE = FLOAT.ordinal();
  private static final int LONG_TYPE = LONG.ordinal();
  private static final int DOUBLE_TYPE = DOUBLE.ordinal();
  private static final int REFERENCE_TYPE = REFERENCE.ordinal();
  private static final int INT_ARRAY = ClassTable.primitiveArrayId(INT);
  private static final int FLOAT_ARRAY = ClassTable.primitiveArrayId(FLOAT);
  private static final int LONG_ARRAY = ClassTable.primitiveArrayId(LONG);
  private static final int DOUBLE_ARRAY = ClassTable.primitiveArrayId(DOUBLE);

  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 2;

  final Threads threads;
  private final ClassTable classes;
  private final NarrowElements narrow;
  private final Constants constants;
  private final long number;

  // Many threads never need these.
  private @Nullable RawAtomics atomics;
  private @Nullable SplittableRandom hashes;

  ThreadAccess(Threads threads, MutatorThread thread, long number, boolean forRuntime) {
    super(threads.core, threads.checkedAccessForThread(), thread, forRuntime);
    this.threads = threads;
    classes = threads.core.classes();
    narrow = threads.narrow;
    constants = threads.constants;
    this.number = number;
  }

  @Override
  public long allocate(JvmClass type) {
    if (type instanceof InstanceClass own && own.tag() == tag && hasRoom(own.fastWords())) {
      return reference(bump(own.id(), own.fastWords()));
    }
    return allocateInstance(type);
  }

  private long allocateInstance(JvmClass type) {
    if (!(classes.own(type) instanceof InstanceClass own)) {
      throw new TypeMismatchException(type + " is an array class: use allocateArray");
    }
    if (!own.isInstantiable()) {
      throw new LinkageException(InstantiationError.class, own.name());
    }
    int object = allocateSlowly(own, own.id(), own.instanceBytes() / Memory.WORD_BYTES);
    if (own.hasFinalizer()) {
      threads.core.liveness().finalizers().register(object);
    }
    return reference(object);
  }

  @Override
  public long allocateArray(JvmClass arrayClass, int length) {
    if (!(classes.own(arrayClass) instanceof ArrayClass own)) {
      throw new TypeMismatchException(arrayClass + " is not an array class: pass its arrayClass()");
    }
    if (length < 0) {
      throw new NegativeArraySizeException(Integer.toString(length));
    }
    if (length > MAX_ARRAY_LENGTH) {
      throw arrayTooLong();
    }
    // A size that an int cannot hold is still larger than any heap when cut down.
    int size = (int) Math.min(Memory.arrayWords(length, own.elementShift()), Integer.MAX_VALUE - 1);
    int array = hasRoom(size) ? bump(own.id(), size) : allocateSlowly(own, own.id(), size);
    words[array + LENGTH_WORD] = length;
    return reference(array);
  }

  private JvmOutOfMemoryException arrayTooLong() {
    return threads.core.reported(
        new JvmOutOfMemoryException(
            JvmOutOfMemoryException.Area.HEAP, "Requested array size exceeds VM limit"));
  }

  @Override
  public long allocateCopy(long original) {
    RuntimeClass type = classes.classOf(address(original));
    int length = words[address(original) + LENGTH_WORD];
    try (GlobalHandle kept = newGlobal(original)) {
      long copy = type.isArray() ? allocateArray(type, length) : allocate(type);
      checked.copyContents(address(resolve(kept)), address(copy));
      return copy;
    }
  }

  @Override
  public long mirror(JvmClass type) {
    checkActive();
    return reference(threads.mirrors.mirrorOf(classes.own(type)));
  }

  @Override
  public JvmClass mirroredClass(long mirror) {
    return threads.mirrors.classOfMirror(address(mirror));
  }

  @Override
  public void bindLoader(JvmClassLoader loader, long object) {
    threads.mirrors.bind(threads.core.methodArea().own(loader), address(object));
  }

  @Override
  public JvmClassLoader boundLoader(long object) {
    return threads.core.methodArea().loaderOfObject(address(object));
  }

  @Override
  public long getConstant(ConstantSlot slot) {
    checkActive();
    return constants.get(this, slot);
  }

  @Override
  public long bindConstant(ConstantSlot slot, long value) {
    checkActive();
    return constants.bind(this, slot, value);
  }

  @Override
  public long newString(String text) {
    return threads.strings().allocate(this, text);
  }

  @Override
  public long intern(String text) {
    return threads.strings().intern(this, text);
  }

  @Override
  public long intern(long string) {
    return threads.strings().intern(this, string);
  }

  @Override
  public String readString(long string) {
    return threads.strings().read(address(string));
  }

  @Override
  public JvmClass typeOf(long object) {
    return classes.get(words[address(object) + CLASS_WORD]);
  }

  @Override
  public int identityHash(long object) {
    int word = address(object) + Memory.HASH_WORD;
    int hash = words[word];
    return hash != 0 ? hash : primitives.initialize(word, nextHash());
  }

  private int nextHash() {
    if (hashes == null) {
      hashes = new SplittableRandom(number);
    }
    return 1 + hashes.nextInt(Integer.MAX_VALUE);
  }

  @Override
  public int length(long array) {
    int object = address(array);
    if (!ClassTable.isArray(words[object + CLASS_WORD])) {
      classes.arrayClassOf(object);
    }
    return words[object + LENGTH_WORD];
  }

  @Override
  public long getReference(long object, JvmField field) {
    return nullableReference(
        loadWord(address(object), (RuntimeField) field, REFERENCE_TYPE, REFERENCE));
  }

  @Override
  public long getReference(long array, int index) {
    int object = address(array);
    if (!ClassTable.isReferenceArray(words[object + CLASS_WORD])) {
      checked.componentOf(object);
    }
    return nullableReference(words[element(object, index, 0)]);
  }

  @Override
  public void setReference(long object, JvmField field, long value) {
    int holder = address(object);
    int target = nullableAddress(value);
    RuntimeField own = (RuntimeField) field;
    if (has(holder, own, REFERENCE_TYPE)
        && (target == 0 || own.isKnownToAccept(words[target + CLASS_WORD], ancestors))) {
      storeReference(holder, holder + own.word(), target);
    } else {
      checked.store(holder, own, REFERENCE, target);
    }
  }

  @Override
  public void setReference(long array, int index, long value) {
    int holder = address(array);
    int target = nullableAddress(value);
    RuntimeClass component = checked.componentOf(holder);
    int slot = element(holder, index, 0);
    if (target != 0 && !ancestors.proves(words[target + CLASS_WORD], component)) {
      checked.checkElement(component, target);
    }
    storeReference(holder, slot, target);
  }

  @Override
  public int getInt(long object, JvmField field) {
    return loadWord(address(object), (RuntimeField) field, INT_TYPE, INT);
  }

  @Override
  public int getInt(long array, int index) {
    int object = address(array);
    return words[object + CLASS_WORD] == INT_ARRAY
        ? words[element(object, index, 0)]
        : narrow.load(words, object, index);
  }

  @Override
  public void setInt(long object, JvmField field, int value) {
    storeWord(address(object), (RuntimeField) field, INT_TYPE, INT, value);
  }

  @Override
  public void setInt(long array, int index, int value) {
    int object = address(array);
    if (words[object + CLASS_WORD] == INT_ARRAY) {
      words[element(object, index, 0)] = value;
    } else {
      narrow.store(words, object, index, value);
    }
  }

  @Override
  public float getFloat(long object, JvmField field) {
    return Float.intBitsToFloat(loadWord(address(object), (RuntimeField) field, FLOAT_TYPE, FLOAT));
  }

  @Override
  public float getFloat(long array, int index) {
    return Float.intBitsToFloat(loadWord(address(array), index, FLOAT_ARRAY, FLOAT));
  }

  @Override
  public void setFloat(long object, JvmField field, float value) {
    storeWord(
        address(object), (RuntimeField) field, FLOAT_TYPE, FLOAT, Float.floatToRawIntBits(value));
  }

  @Override
  public void setFloat(long array, int index, float value) {
    storeWord(address(array), index, FLOAT_ARRAY, FLOAT, Float.floatToRawIntBits(value));
  }

  @Override
  public long getLong(long object, JvmField field) {
    return loadPair(address(object), (RuntimeField) field, LONG_TYPE, LONG);
  }

  @Override
  public long getLong(long array, int index) {
    return loadPair(address(array), index, LONG_ARRAY, LONG);
  }

  @Override
  public void setLong(long object, JvmField field, long value) {
    storePair(address(object), (RuntimeField) field, LONG_TYPE, LONG, value);
  }

  @Override
  public void setLong(long array, int index, long value) {
    storePair(address(array), index, LONG_ARRAY, LONG, value);
  }

  @Override
  public double getDouble(long object, JvmField field) {
    return Double.longBitsToDouble(
        loadPair(address(object), (RuntimeField) field, DOUBLE_TYPE, DOUBLE));
  }

  @Override
  public double getDouble(long array, int index) {
    return Double.longBitsToDouble(loadPair(address(array), index, DOUBLE_ARRAY, DOUBLE));
  }

  @Override
  public void setDouble(long object, JvmField field, double value) {
    storePair(
        address(object),
        (RuntimeField) field,
        DOUBLE_TYPE,
        DOUBLE,
        Double.doubleToRawLongBits(value));
  }

  @Override
  public void setDouble(long array, int index, double value) {
    storePair(address(array), index, DOUBLE_ARRAY, DOUBLE, Double.doubleToRawLongBits(value));
  }

  @Override
  public void copyElements(long source, int from, long destination, int to, int count) {
    copy(address(source), from, address(destination), to, count);
  }

  @Override
  public void fillElements(long array, int from, int count) {
    checked.fillElements(address(array), from, count);
  }

  @Override
  public RawAtomics atomics() {
    RawAtomics known = atomics;
    if (known == null) {
      known = new ThreadAtomics(this, checked, threads.core);
      atomics = known;
    }
    return known;
  }

  @Override
  public GlobalHandle newGlobal(long object) {
    return threads.globals.newStrong(address(object));
  }

  @Override
  public GlobalHandle newWeakGlobal(long object) {
    return threads.globals.newWeak(address(object));
  }

  @Override
  public long resolve(GlobalHandle global) {
    checkActive();
    return nullableReference(threads.globals.resolve(global));
  }
}
