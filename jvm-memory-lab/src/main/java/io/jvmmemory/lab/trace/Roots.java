package io.jvmmemory.lab.trace;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.RawAccess;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What keeps a trace's objects alive: each thread's multiset of roots, and the static fields.
 *
 * <p>A <em>newborn</em> is held too: an object that the trace has allocated, but not yet rooted or
 * stored where a root may reach it. A real thread would have it in a register.
 */
final class Roots implements AutoCloseable {
  /** What is known of an object only while it is newborn. */
  static final class Infancy {
    private boolean storedInNewborn;

    /** The newborns that were stored in this one, and are born with it. */
    private @Nullable List<TraceObject> children;
  }

  /** A thread and an object id, or a class and an offset. */
  private record Pair(long owner, long member) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Pair pair && owner == pair.owner && member == pair.member;
    }

    // A record's own hash makes grids of small numbers collide.
    @Override
    public int hashCode() {
      return Long.hashCode(ObjectTable.scatter(owner) + member);
    }
  }

  private final RawAccess raw;
  private final Map<Pair, Long> otherThreadCounts = new HashMap<>();
  private final Map<Pair, GlobalHandle> statics = new HashMap<>();

  /** Oldest first. Those that are no longer newborn leave lazily. */
  private final List<TraceObject> newborns = new ArrayList<>();

  private int newbornCount;
  private boolean hasAbandonedNewborns;

  Roots(RawAccess raw) {
    this.raw = raw;
  }

  static boolean isRooted(TraceObject object) {
    return object.threadCount > 0 || object.otherThreads > 0;
  }

  void addNewborn(long thread, TraceObject object, long reference) {
    if (newborns.size() > 2 * newbornCount + 64) {
      newborns.removeIf(other -> !isNewborn(other));
    }
    object.strong = raw.newGlobal(reference);
    object.infancy = new Infancy();
    object.thread = thread;
    newborns.add(object);
    newbornCount++;
  }

  void add(long thread, TraceObject object) {
    if (object.strong == null) {
      object.strong = raw.newGlobal(object.resolve(raw));
    }
    if (object.threadCount == 0
        || (object.thread == thread && object.threadCount < Integer.MAX_VALUE)) {
      object.thread = thread;
      object.threadCount++;
    } else if (otherThreadCounts.merge(new Pair(thread, object.id), 1L, Long::sum) == 1) {
      object.otherThreads++;
    }
    publish(object);
  }

  /** Returns whether the thread had such a root. */
  boolean remove(long thread, TraceObject object) {
    if (object.thread == thread && object.threadCount > 0) {
      object.threadCount--;
    } else {
      Pair root = new Pair(thread, object.id);
      Long count = otherThreadCounts.remove(root);
      if (count == null) {
        return false;
      }
      if (count > 1) {
        otherThreadCounts.put(root, count - 1);
      } else {
        object.otherThreads--;
      }
    }
    releaseIfUnrooted(object);
    return true;
  }

  void setStatic(long classId, long offset, @Nullable TraceObject value) {
    Pair field = new Pair(classId, offset);
    GlobalHandle previous =
        value == null
            ? statics.remove(field)
            : statics.put(field, raw.newGlobal(value.resolve(raw)));
    if (previous != null) {
      previous.close();
    }
    if (value != null) {
      publish(value);
    }
  }

  /** Notes that {@code parent} now refers to {@code child}. */
  void stored(TraceObject parent, TraceObject child) {
    Infancy ofChild = child.infancy;
    if (ofChild == null) {
      return;
    }
    Infancy ofParent = parent.infancy;
    if (ofParent == null) {
      publish(child);
    } else if (!ofChild.storedInNewborn) {
      // Releasing the child now would lose a cycle of newborns.
      ofChild.storedInNewborn = true;
      if (ofParent.children == null) {
        ofParent.children = new ArrayList<>();
      }
      ofParent.children.add(child);
    }
  }

  /**
   * Makes room in a full heap by letting go of some newborns, which a trace may never root: the
   * older half of those whose thread has allocated another since, or else of the rest.
   *
   * @return whether there were any
   */
  boolean abandonSomeNewborns() {
    newborns.removeIf(object -> !isNewborn(object));
    Map<Long, TraceObject> latestByThread = new HashMap<>();
    List<TraceObject> superseded = new ArrayList<>();
    for (TraceObject object : newborns) {
      requireNonNull(object.infancy).children = null;
      TraceObject previous = latestByThread.put(object.thread, object);
      if (previous != null) {
        superseded.add(previous);
      }
    }
    List<TraceObject> candidates = superseded.isEmpty() ? newborns : superseded;
    candidates.subList(0, (candidates.size() + 1) / 2).forEach(this::publish);
    hasAbandonedNewborns |= !candidates.isEmpty();
    return !candidates.isEmpty();
  }

  boolean hasAbandonedNewborns() {
    return hasAbandonedNewborns;
  }

  void releaseNewborns() {
    newborns.forEach(this::publish);
    newborns.clear();
  }

  /** Drops the static fields. */
  @Override
  public void close() {
    statics.values().forEach(GlobalHandle::close);
  }

  /** Leaves a newborn, and the newborns stored in it, to the trace's own roots. */
  void publish(TraceObject object) {
    List<TraceObject> waiting = endInfancy(object);
    while (waiting != null && !waiting.isEmpty()) {
      List<TraceObject> children = endInfancy(waiting.remove(waiting.size() - 1));
      if (children != null) {
        waiting.addAll(children);
      }
    }
  }

  /** Returns the children that waited for this object, if any did. */
  private @Nullable List<TraceObject> endInfancy(TraceObject object) {
    Infancy infancy = object.infancy;
    if (infancy == null) {
      return null;
    }
    object.infancy = null;
    newbornCount--;
    releaseIfUnrooted(object);
    return infancy.children;
  }

  private static void releaseIfUnrooted(TraceObject object) {
    if (!isRooted(object)) {
      object.release();
    }
  }

  private static boolean isNewborn(TraceObject object) {
    return object.infancy != null;
  }
}
