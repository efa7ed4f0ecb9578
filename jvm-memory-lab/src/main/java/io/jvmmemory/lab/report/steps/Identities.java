package io.jvmmemory.lab.report.steps;

import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.heap.ObjectListener;
import io.jvmmemory.heap.ObjectRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Knows which object is at each address, however often the collector moves it. */
final class Identities implements ObjectListener {
  /** One object, for its whole life. */
  static final class Identity {
    /** The collections that came before it. */
    final long born;

    /** Whether the JDK made it before the program began. */
    final boolean fromStartUp;

    long address;
    boolean dead;

    /** What the view calls it, or 0 until it has been seen. */
    int number;

    /** The key of its box, once it has a number. */
    String key = "";

    /** Valid until the next collection; there is one from the time that the object is seen. */
    @Nullable HeapObject view;

    private Identity(long address, long born, boolean fromStartUp) {
      this.address = address;
      this.born = born;
      this.fromStartUp = fromStartUp;
    }
  }

  private final Map<Long, Identity> byId = new HashMap<>();
  private final Map<Long, Identity> byAddress = new HashMap<>();
  private boolean startingUp = true;
  private boolean adopting;
  private long collections;
  private int numbered;

  void programBegins() {
    startingUp = false;
  }

  /**
   * Returns identities for a single look at the heap, which take each object as they find it. They
   * know nothing of its past, and give it a number that no other has had.
   */
  Identities forOneLook() {
    Identities look = new Identities();
    look.adopting = true;
    look.numbered = numbered;
    return look;
  }

  /** Returns the identity of an object, with a view, unless it is older than this listener. */
  @Nullable Identity follow(HeapObject object) {
    Identity identity =
        adopting
            ? byAddress.computeIfAbsent(
                object.address(), address -> new Identity(address, collections, startingUp))
            : byAddress.get(object.address());
    if (identity != null) {
      identity.view = object;
    }
    return identity;
  }

  /** Returns the value of a {@link Slot} that refers to an object, and adds that to a list. */
  Object refer(HeapObject object, List<Identity> toDraw) {
    Identity identity = follow(object);
    if (identity == null) {
      return Text.undrawn(object.type());
    }
    if (identity.number == 0) {
      identity.number = ++numbered;
      identity.key = "o" + identity.number;
    }
    toDraw.add(identity);
    return identity.number;
  }

  /** Takes a view from after a collection in place of the stale one. */
  void renew(HeapObject object) {
    Identity identity = byAddress.get(object.address());
    if (identity != null && identity.view != null) {
      identity.view = object;
    }
  }

  void collectionFinished() {
    collections++;
  }

  long collections() {
    return collections;
  }

  /** Returns the number of objects in the heap. */
  int count() {
    return byId.size();
  }

  void clear() {
    byId.clear();
    byAddress.clear();
  }

  @Override
  public void allocated(ObjectRecord object) {
    Identity identity = new Identity(object.address(), collections, startingUp);
    byId.put(object.id(), identity);
    byAddress.put(object.address(), identity);
  }

  @Override
  public void moved(ObjectRecord object, long fromAddress) {
    Identity identity = byId.get(object.id());
    if (identity != null) {
      // Another object may have been told of first, and have taken the old address.
      byAddress.remove(fromAddress, identity);
      identity.address = object.address();
      byAddress.put(object.address(), identity);
    }
  }

  @Override
  public void died(ObjectRecord object) {
    Identity identity = byId.remove(object.id());
    if (identity != null) {
      byAddress.remove(object.address(), identity);
      identity.dead = true;
    }
  }
}
