package io.jvmmemory.lab.trace;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.lab.trace.TraceException.Kind;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Performs the operations of one trace. One model thread does them all, so a trace's threads cost
 * nothing but their roots.
 */
final class Replay implements AutoCloseable {
  private static final long NULL_ID = 0;

  /** As many slots as the largest S has room for. */
  private static final int MAX_SLOTS = 1 << 29;

  private final Heap heap;
  private final JvmThread modelThread;
  private final boolean collectorIsComplete;
  private final RawAccess raw;
  private final TraceReader reader;
  private final TraceClasses classes;
  private final Shapes shapes;
  private final ObjectTable objects;
  private final Roots roots;

  /**
   * By operation. The host would compile a switch with all its cases inlined, and all over again
   * each time that one of them takes a new branch.
   */
  private final Runnable[] actions = new Runnable[Byte.MAX_VALUE];

  /** A line that names no thread continues the last one named. */
  private long thread;

  private long allocatedObjects;
  private long absentRoots;
  private String firstAbsentRoot = "";

  Replay(Jvm jvm, JvmThread modelThread, TraceReader reader, TraceClasses classes) {
    this.modelThread = modelThread;
    raw = modelThread.raw();
    collectorIsComplete = jvm.configuration().capabilities().contains(Capability.COMPLETE);
    this.reader = reader;
    this.classes = classes;
    heap = jvm.heap();
    shapes = new Shapes(jvm.methodArea());
    objects = new ObjectTable(heap);
    roots = new Roots(raw);
    Arrays.setAll(actions, this::actionFor);
  }

  ReplayResult run() {
    while (reader.next()) {
      perform();
    }
    roots.releaseNewborns();
    heap.collect();
    Census census =
        new Census(collectorIsComplete ? object -> true : new Reachable(heap, modelThread));
    objects.forEach(census::countIfAlive);
    return census.result(reader.line(), allocatedObjects, classes, notices());
  }

  @Override
  public void close() {
    roots.close();
    objects.forEach(TraceObject::close);
  }

  private void perform() {
    if (reader.has('T')) {
      thread = reader.get('T');
    }
    actions[reader.operation()].run();
  }

  private Runnable actionFor(int operation) {
    return switch (operation) {
      case 'a' -> this::allocate;
      case '+' -> this::addRoot;
      case '-' -> this::removeRoot;
      case 'w' -> this::storeReference;
      case 'c' -> () -> roots.setStatic(reader.get('C'), reader.get('F'), objectOrNull('O'));
      case 'r', 's' -> this::access;
      default -> () -> {}; // A lock keeps nothing alive.
    };
  }

  private void allocate() {
    long id = nonNullId('O');
    int bytes = reader.getInt('S', Integer.MAX_VALUE);
    int classId = reader.has('C') ? reader.getInt('C', Integer.MAX_VALUE) : TraceClasses.NONE;
    Shapes.Shape shape = shapes.of(bytes, reader.getInt('N', MAX_SLOTS), classes.isArray(classId));
    long reference = allocate(shape);
    TraceObject object = new TraceObject(id, classId, bytes, shape, raw.newWeakGlobal(reference));
    TraceObject previous = objects.add(object);
    if (previous != null) {
      if (Roots.isRooted(previous)) {
        throw reader.invalid("object " + id + " is allocated again while it is still a root");
      }
      roots.publish(previous);
    }
    roots.addNewborn(thread, object, reference);
    allocatedObjects++;
  }

  private long allocate(Shapes.Shape shape) {
    while (true) {
      try {
        return shape.allocate(raw);
      } catch (JvmOutOfMemoryException e) {
        if (!roots.abandonSomeNewborns()) {
          throw reader.failure(Kind.OUT_OF_MEMORY, "out of memory (" + e.getMessage() + ")");
        }
      }
    }
  }

  private void addRoot() {
    TraceObject object = objectOrNull('O');
    if (object != null) {
      roots.add(thread, object);
    }
  }

  private void removeRoot() {
    TraceObject object = objectOrNull('O');
    if (object != null && !roots.remove(thread, object) && absentRoots++ == 0) {
      firstAbsentRoot =
          reader.location() + ": object " + object.id + " is not a root of thread " + thread;
    }
  }

  private void storeReference() {
    TraceObject parent = object('P');
    TraceObject child = objectOrNull('O');
    long slot = reader.get('#');
    int slots = parent.shape.slots();
    if (slot >= slots) {
      throw reader.invalid(
          "slot " + slot + " is out of range: object " + parent.id + " has N" + slots);
    }
    long value = child == null ? RawAccess.NULL : child.resolve(raw);
    parent.shape.store(raw, parent.resolve(raw), (int) slot, value);
    if (child != null) {
      roots.stored(parent, child);
    }
  }

  /** A read or a primitive store changes nothing that a collector sees, but needs its object. */
  private void access() {
    if (reader.has('O') || reader.has('P')) {
      object(reader.has('P') ? 'P' : 'O');
    } else if (!reader.has('C')) {
      throw reader.invalid("'" + reader.operation() + "' needs the attribute O, P or C");
    }
  }

  private @Nullable TraceObject objectOrNull(char attribute) {
    return reader.get(attribute) == NULL_ID ? null : object(attribute);
  }

  private TraceObject object(char attribute) {
    long id = nonNullId(attribute);
    TraceObject object = objects.find(id);
    if (object == null || object.isCollected()) {
      throw missing(id, object != null);
    }
    return object;
  }

  private long nonNullId(char attribute) {
    long id = reader.get(attribute);
    if (id == NULL_ID) {
      throw reader.invalid(
          "'" + reader.operation() + "' needs an object, but " + attribute + "0 is null");
    }
    return id;
  }

  private TraceException missing(long id, boolean remembered) {
    if (!remembered && objects.neverHeld(id)) {
      return reader.invalid("object " + id + " was never allocated");
    }
    String fate =
        remembered || objects.idsAreConsecutive() ? "collected" : "collected or never allocated";
    // It may have been a newborn that a larger heap would have kept.
    Kind kind = roots.hasAbandonedNewborns() ? Kind.OUT_OF_MEMORY : Kind.ZOMBIE;
    return reader.failure(kind, "object " + id + " was " + fate + ", as no root reached it");
  }

  private List<String> notices() {
    if (allocatedObjects == 0) {
      return List.of(reader.location() + ": the trace ended without allocating an object");
    }
    return absentRoots == 0
        ? List.of()
        : List.of(firstAbsentRoot + "; removals of absent roots ignored: " + absentRoots);
  }
}
