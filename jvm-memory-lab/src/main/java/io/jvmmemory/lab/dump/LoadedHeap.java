package io.jvmmemory.lab.dump;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The objects of a {@link HeapDump} in one runtime. Until it is closed, the dump's roots and the
 * statics of its classes keep what they reach. The rest is garbage.
 */
public final class LoadedHeap implements AutoCloseable {
  private final DumpGraph graph;
  private final ModelClasses classes;
  private final JvmThread thread;
  private final RawAccess raw;

  /** By the object's number. Every class is one. */
  private final Map<Integer, GlobalHandle> roots = new LinkedHashMap<>();

  private long danglingReferences;
  private boolean closed;

  private LoadedHeap(DumpGraph graph, Jvm jvm) {
    this.graph = graph;
    classes = new ModelClasses(graph, jvm.methodArea());
    thread = jvm.newThread("dump");
    raw = thread.raw();
  }

  static LoadedHeap load(DumpGraph graph, Jvm jvm) {
    LoadedHeap heap = new LoadedHeap(graph, jvm);
    try (JvmThread.Entry entry = heap.thread.enter()) {
      heap.load();
    } catch (JvmOutOfMemoryException e) {
      heap.close();
      throw e;
    }
    return heap;
  }

  /** Any object may be referred to by the last, so all are held until all are filled. */
  private void load() {
    int count = graph.index.count();
    @Nullable GlobalHandle[] held = new GlobalHandle[count];
    try {
      for (int object = 0; object < count; object++) {
        held[object] = raw.newGlobal(allocate(object));
      }
      // No safepoint follows, so raw references stay valid.
      long[] references = new long[count];
      for (int object = 0; object < count; object++) {
        references[object] = raw.resolve(requireNonNull(held[object]));
      }
      for (int object = 0; object < count; object++) {
        fill(object, references);
      }
      findRoots().stream()
          .forEach(
              root -> {
                roots.put(root, requireNonNull(held[root]));
                held[root] = null;
              });
    } finally {
      for (GlobalHandle handle : held) {
        if (handle != null) {
          handle.close();
        }
      }
    }
  }

  private long allocate(int object) {
    return switch (graph.tag(object)) {
      case HprofParser.CLASS_DUMP -> raw.mirror(classes.classOf(object));
      case HprofParser.INSTANCE_DUMP -> raw.allocate(classes.classOf(object));
      default -> raw.allocateArray(classes.arrayOf(graph.element(object)), graph.length(object));
    };
  }

  private void fill(int object, long[] references) {
    long holder = references[object];
    if (!graph.isArray(object)) {
      classes.forEachField(
          object,
          (field, value) -> {
            if (value != 0) {
              Bits.set(raw, holder, field, translate(field.type(), value, references));
            }
          });
      return;
    }
    ValueType element = graph.element(object);
    int size = graph.file.sizeOf(element);
    long offset = graph.values(object);
    for (int i = 0, length = graph.length(object); i < length; i++, offset += size) {
      long value = graph.value(offset, element);
      if (value != 0) {
        Bits.set(raw, holder, element, i, translate(element, value, references));
      }
    }
  }

  private long translate(ValueType type, long value, long[] references) {
    if (type != ValueType.REFERENCE) {
      return value;
    }
    int target = find(value);
    return target == ObjectIndex.ABSENT ? RawAccess.NULL : references[target];
  }

  private BitSet findRoots() {
    BitSet found = new BitSet();
    for (long id : graph.rootIds) {
      int root = find(id);
      if (root != ObjectIndex.ABSENT) {
        found.set(root);
      }
    }
    graph.file.classes.keySet().forEach(id -> found.set(graph.index.find(id)));
    return found;
  }

  private int find(long id) {
    int object = graph.index.find(id);
    danglingReferences += id != 0 && object == ObjectIndex.ABSENT ? 1 : 0;
    return object;
  }

  /** Returns how many references and roots name an object that the dump lacks. They are null. */
  public long danglingReferences() {
    return danglingReferences;
  }

  /**
   * Reads back from the runtime's heap all that the roots reach. It does not collect.
   *
   * @throws IllegalStateException if this is closed, or the references are no longer the dump's
   */
  public LiveSet liveSet() {
    return census().result();
  }

  DumpCensus census() {
    if (closed) {
      throw new IllegalStateException("This loaded heap is closed");
    }
    try (JvmThread.Entry entry = thread.enter()) {
      DumpCensus census = new DumpCensus(graph, classes, raw);
      roots.forEach((object, handle) -> census.reach(object, raw.resolve(handle)));
      census.finish();
      return census;
    }
  }

  /**
   * Makes all objects garbage. The classes stay, with their static references cleared. Call it
   * before the runtime is closed, or not at all. Closing twice does nothing.
   */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    try (JvmThread ended = thread;
        JvmThread.Entry entry = thread.enter()) {
      roots.forEach(this::release);
    }
  }

  private void release(int object, GlobalHandle handle) {
    if (graph.tag(object) == HprofParser.CLASS_DUMP) {
      classes.forEachField(object, (field, value) -> Bits.set(raw, raw.resolve(handle), field, 0));
    }
    handle.close();
  }
}
