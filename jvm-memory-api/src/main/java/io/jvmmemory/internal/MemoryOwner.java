package io.jvmmemory.internal;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The runtime's side of a {@link Memory}: it creates it, describes classes and releases it.
 *
 * <p>These operations are package-private there, so that collectors cannot see them. Java has no
 * access for a whole module, so this class reaches them by reflection. None of them is hot.
 */
public final class MemoryOwner {
  private static final Method RESERVE = find("reserve", long.class);
  private static final Method WORDS = find("words");
  private static final Method DEFINE_INSTANCE =
      find("defineInstance", int.class, int.class, BitSet.class, boolean.class);
  private static final Method DEFINE_ARRAY =
      find("defineArray", int.class, ValueType.class, boolean.class);
  private static final Method RELEASE = find("release");

  private final Memory memory;
  private int[] words;

  /** Reserves a zeroed heap of at most {@link Memory#MAX_BYTES}. */
  public MemoryOwner(long heapBytes) {
    memory = (Memory) call(RESERVE, null, heapBytes);
    words = (int[]) call(WORDS, memory);
  }

  public Memory memory() {
    return memory;
  }

  /** Returns the words themselves, for the mutator's fast paths. */
  public int[] words() {
    return words;
  }

  /** Describes instances of {@code size} words, with slots at the offsets set in {@code slots}. */
  public void defineInstance(int classId, int size, BitSet slots, boolean special) {
    call(DEFINE_INSTANCE, memory, classId, size, slots, special);
  }

  /** Describes arrays of {@code element}. */
  public void defineArray(int classId, ValueType element, boolean special) {
    call(DEFINE_ARRAY, memory, classId, element, special);
  }

  /** Gives the words back to the host. */
  public void release() {
    call(RELEASE, memory);
    words = (int[]) call(WORDS, memory);
  }

  private static Method find(String name, Class<?>... parameters) {
    try {
      Method method = Memory.class.getDeclaredMethod(name, parameters);
      method.setAccessible(true);
      return method;
    } catch (NoSuchMethodException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static Object call(Method method, @Nullable Memory target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException(e.getCause());
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
