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
  /** One strong handle, for an object that is newborn or in some thread's roots. */
  static final class Hold {
    private final GlobalHandle strong;
    private long total;

    /** Most objects are rooted by one thread at a time, and its count needs no map. */
    private long thread;

    private long threadCount;

    private boolean newborn;
    private boolean storedInNewborn;

    /** The newborns that were stored in this one, and are born with it. */
    private @Nullable List<TraceObject> children;

    private Hold(GlobalHandle strong, long thread) {
      this.strong = strong;
      this.thread = thread;
    }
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
    return object.hold != null && object.hold.total > 0;
  }

  void addNewborn(long thread, TraceObject object, long reference) {
    if (newborns.size() > 2 * newbornCount + 64) {
      newborns.removeIf(other -> !isNewborn(other));
    }
    Hold hold = new Hold(raw.newGlobal(reference), thread);
    hold.newborn = true;
    object.hold = hold;
    newborns.add(object);
    newbornCount++;
  }

  void add(long thread, TraceObject object) {
    Hold hold = object.hold;
    if (hold == null) {
      hold = new Hold(raw.newGlobal(raw.resolve(object.weak)), thread);
      object.hold = hold;
    }
    hold.total++;
    if (hold.threadCount == 0 || hold.thread == thread) {
      hold.thread = thread;
      hold.threadCount++;
    } else {
      otherThreadCounts.merge(new Pair(thread, object.id), 1L, Long::sum);
    }
    publish(object);
  }

  /** Returns whether the thread had such a root. */
  boolean remove(long thread, TraceObject object) {
    Hold hold = object.hold;
    if (hold == null) {
      return false;
    }
    if (hold.thread == thread && hold.threadCount > 0) {
      hold.threadCount--;
    } else {
      Pair root = new Pair(thread, object.id);
      Long count = otherThreadCounts.remove(root);
      if (count == null) {
        return false;
      }
      if (count > 1) {
        otherThreadCounts.put(root, count - 1);
      }
    }
    hold.total--;
    releaseIfUnrooted(object, hold);
    return true;
  }

  void setStatic(long classId, long offset, @Nullable TraceObject value) {
    Pair field = new Pair(classId, offset);
    GlobalHandle previous =
        value == null
            ? statics.remove(field)
            : statics.put(field, raw.newGlobal(raw.resolve(value.weak)));
    if (previous != null) {
      previous.close();
    }
    if (value != null) {
      publish(value);
    }
  }

  /** Notes that {@code parent} now refers to {@code child}. */
  void stored(TraceObject parent, TraceObject child) {
    if (!isNewborn(child)) {
      return;
    }
    Hold parentHold = parent.hold;
    Hold childHold = requireNonNull(child.hold);
    if (parentHold == null || !parentHold.newborn) {
      publish(child);
    } else if (!childHold.storedInNewborn) {
      // Releasing the child now would lose a cycle of newborns.
      childHold.storedInNewborn = true;
      if (parentHold.children == null) {
        parentHold.children = new ArrayList<>();
      }
      parentHold.children.add(child);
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
      Hold hold = requireNonNull(object.hold);
      hold.children = null;
      TraceObject previous = latestByThread.put(hold.thread, object);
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

  /** Drops every thread's roots to an object, for a replay that has ended. */
  static void discard(TraceObject object) {
    if (object.hold != null) {
      object.hold.strong.close();
    }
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
    Hold hold = object.hold;
    if (hold == null || !hold.newborn) {
      return null;
    }
    List<TraceObject> children = hold.children;
    hold.children = null;
    hold.newborn = false;
    newbornCount--;
    releaseIfUnrooted(object, hold);
    return children;
  }

  private static void releaseIfUnrooted(TraceObject object, Hold hold) {
    if (hold.total == 0) {
      hold.strong.close();
      object.hold = null;
    }
  }

  private static boolean isNewborn(TraceObject object) {
    return object.hold != null && object.hold.newborn;
  }
}
