package io.jvmmemory.lab.trace;

import static io.jvmmemory.lab.trace.ObjectTable.NONE;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.lab.trace.TraceException.Kind;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import java.util.Arrays;
import java.util.List;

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
  private final Newborns newborns;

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
    objects = new ObjectTable(heap, modelThread.openWeakGlobalTable());
    roots = new Roots(objects, modelThread.openGlobalTable());
    newborns = roots.newborns();
    Arrays.setAll(actions, this::actionFor);
  }

  ReplayResult run() {
    while (reader.next()) {
      perform();
    }
    newborns.publishAll();
    heap.collect();
    return takeCensus().result(reader.line(), allocatedObjects, classes, notices());
  }

  private Census takeCensus() {
    Census census = new Census(objects);
    Reachable reachable = collectorIsComplete ? null : new Reachable(heap, modelThread);
    objects.forEachSurvivor(
        object -> {
          if (reachable == null || reachable.contains(objects.resolve(object))) {
            census.count(object);
          }
        });
    return census;
  }

  @Override
  public void close() {
    roots.close();
    objects.close();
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
      case 'c' -> () -> roots.setStatic(reader.get('C'), reader.get('F'), objectOrNone('O'));
      case 'r', 's' -> this::access;
      default -> () -> {}; // A lock keeps nothing alive.
    };
  }

  private void allocate() {
    long id = nonNullId('O');
    int bytes = reader.getInt('S', Integer.MAX_VALUE);
    int classId = reader.has('C') ? reader.getInt('C', Integer.MAX_VALUE) : TraceClasses.NONE;
    int shape = shapes.of(bytes, reader.getInt('N', MAX_SLOTS), classes.isArray(classId));
    long reference = allocate(shape, bytes);
    int previous = objects.displace(id);
    if (previous != NONE) {
      if (roots.isRooted(previous)) {
        throw reader.invalid("object " + id + " is allocated again while it is still a root");
      }
      roots.publish(previous);
    }
    roots.addNewborn(thread, objects.add(id, classId, bytes, shape, reference), reference);
    allocatedObjects++;
  }

  private long allocate(int shape, int bytes) {
    while (true) {
      try {
        return shapes.allocate(raw, shape, bytes);
      } catch (JvmOutOfMemoryException e) {
        if (!newborns.abandonSome()) {
          throw reader.failure(Kind.OUT_OF_MEMORY, "out of memory (" + e.getMessage() + ")");
        }
      }
    }
  }

  private void addRoot() {
    int object = objectOrNone('O');
    if (object != NONE) {
      roots.add(thread, object);
    }
  }

  private void removeRoot() {
    int object = objectOrNone('O');
    if (object != NONE && !roots.remove(thread, object) && absentRoots++ == 0) {
      firstAbsentRoot =
          reader.location()
              + ": object "
              + objects.id(object)
              + " is not a root of thread "
              + thread;
    }
  }

  private void storeReference() {
    int parent = object('P');
    int child = objectOrNone('O');
    long slot = reader.get('#');
    int shape = objects.shape(parent);
    int slots = Shapes.slots(shape);
    if (slot >= slots) {
      throw reader.invalid(
          "slot " + slot + " is out of range: object " + objects.id(parent) + " has N" + slots);
    }
    long value = child == NONE ? RawAccess.NULL : roots.resolve(child);
    shapes.store(raw, shape, roots.resolve(parent), (int) slot, value);
    if (child != NONE) {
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

  private int objectOrNone(char attribute) {
    return reader.get(attribute) == NULL_ID ? NONE : object(attribute);
  }

  private int object(char attribute) {
    long id = nonNullId(attribute);
    int object = objects.find(id);
    if (object == NONE || (!roots.isHeld(object) && objects.isCollected(object))) {
      throw missing(id, object != NONE);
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
    Kind kind = newborns.hasAbandoned() ? Kind.OUT_OF_MEMORY : Kind.ZOMBIE;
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
