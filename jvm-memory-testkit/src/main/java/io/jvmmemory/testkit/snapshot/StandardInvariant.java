package io.jvmmemory.testkit.snapshot;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.Root;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.testkit.model.Maxima;
import io.jvmmemory.testkit.snapshot.HeapSnapshot.RootSnapshot;
import io.jvmmemory.testkit.snapshot.Transition.Survivor;
import java.util.List;
import java.util.Set;

/** The rules that follow from the API and from what a collector declares. */
public enum StandardInvariant implements Invariant {
  /** No two objects share a byte. */
  NO_OVERLAP {
    @Override
    public void enforce(Transition collection) {
      ObjectSnapshot[] objects = collection.after().objects;
      for (int i = 1; i < objects.length; i++) {
        if (objects[i - 1].address() + objects[i - 1].sizeBytes() > objects[i].address()) {
          throw new Violation(name(), objects[i - 1] + " overlaps " + objects[i], objects[i]);
        }
      }
    }
  },

  /** A space's used bytes are those of its objects, and its sizes are in order. */
  ACCOUNTING {
    @Override
    public void enforce(Transition collection) {
      count(collection.before(), collection.event().before());
      count(collection.after(), collection.event().after());
    }

    private void count(HeapSnapshot heap, List<SpaceUsage> reported) {
      for (int i = 0; i < heap.usage().size(); i++) {
        SpaceUsage space = heap.usage().get(i);
        long bytes = heap.walkedBytes[i];
        for (SpaceUsage claimed : List.of(space, reported.get(i))) {
          if (claimed.usedBytes() != bytes) {
            throw new Violation(
                name(),
                space.name()
                    + " reports "
                    + claimed.usedBytes()
                    + " bytes used, but its objects take "
                    + bytes);
          }
        }
        if (space.wastedBytes() < 0
            || space.largestFreeBytes() < 0
            || space.largestFreeBytes() > space.freeBytes()
            || space.committedBytes() > Maxima.of(space, heap.usage())) {
          throw new Violation(name(), "the sizes are out of order in " + space);
        }
      }
    }
  },

  /** A collection makes no object, and keeps no second copy of one. */
  NO_GROWTH {
    @Override
    public void enforce(Transition collection) {
      if (collection.event().freedBytes() < 0
          || collection.after().objects.length > collection.before().objects.length) {
        throw new Violation(name(), "there is more after " + collection.event());
      }
    }
  },

  /** A full collection leaves no garbage. */
  COMPLETENESS {
    @Override
    public boolean appliesTo(Set<Capability> capabilities) {
      return capabilities.contains(Capability.COMPLETE);
    }

    @Override
    public void enforce(Transition collection) {
      if (collection.event().kind() == CollectionKind.FULL) {
        for (ObjectSnapshot object : collection.after().objects) {
          if (!object.isReachable()) {
            throw new Violation(name(), object + " is garbage", object);
          }
        }
      }
    }
  },

  /** A full collection reports the survivors that there are. */
  SURVIVOR_COUNT {
    @Override
    public boolean appliesTo(Set<Capability> capabilities) {
      return capabilities.contains(Capability.COMPLETE);
    }

    @Override
    public void enforce(Transition collection) {
      CollectionEvent event = collection.event();
      if (event.kind() != CollectionKind.FULL) {
        return;
      }
      long count = 0;
      long bytes = 0;
      for (ObjectSnapshot object : collection.after().objects) {
        if (object.isReachable()) {
          count++;
          bytes += object.sizeBytes();
        }
      }
      if (event.survivors() != count || event.survivorBytes() != bytes) {
        throw new Violation(
            name(),
            count
                + " objects of "
                + bytes
                + " bytes survived "
                + event
                + ", which claims "
                + event.survivorBytes());
      }
    }
  },

  /** Objects keep their addresses. */
  ADDRESSES_STAY {
    @Override
    public boolean appliesTo(Set<Capability> capabilities) {
      return !capabilities.contains(Capability.MOVING);
    }

    @Override
    public void enforce(Transition collection) {
      for (Survivor survivor : collection.survivors()) {
        if (survivor.moved()) {
          throw violation(survivor, "");
        }
      }
    }
  },

  /** Pinned objects keep their addresses. */
  PINNED_OBJECTS_STAY {
    @Override
    public void enforce(Transition collection) {
      for (RootSnapshot root : collection.before().roots) {
        if (root.kind() == Root.Kind.PIN) {
          Survivor pinned =
              new Survivor(
                  collection.before().object(root.object()),
                  collection.after().object(collection.indexAfter(root.object())));
          if (pinned.moved()) {
            throw violation(pinned, ", though it is pinned");
          }
        }
      }
    }
  },

  /** Survivors keep their order by address. */
  ORDER_IS_KEPT {
    @Override
    public boolean appliesTo(Set<Capability> capabilities) {
      return capabilities.contains(Capability.ORDER_PRESERVING);
    }

    @Override
    public void enforce(Transition collection) {
      List<Survivor> survivors = collection.survivors();
      for (int i = 1; i < survivors.size(); i++) {
        if (survivors.get(i - 1).after().address() > survivors.get(i).after().address()) {
          throw violation(survivors.get(i - 1), " and overtook " + survivors.get(i));
        }
      }
    }
  },

  /**
   * A young collection moves nothing that an earlier collection left in the oldest space. Newer
   * objects may be young, since generations can share a space.
   */
  OLD_OBJECTS_STAY {
    @Override
    public boolean appliesTo(Set<Capability> capabilities) {
      return capabilities.contains(Capability.GENERATIONAL);
    }

    @Override
    public void enforce(Transition collection) {
      if (collection.event().kind() != CollectionKind.YOUNG) {
        return;
      }
      List<SpaceUsage> spaces = collection.before().usage();
      String oldest = spaces.get(spaces.size() - 1).name();
      for (Survivor survivor : collection.survivors()) {
        if (survivor.moved()
            && survivor.before().space().equals(oldest)
            && collection.survivedEarlier(survivor.before())) {
          throw violation(survivor, "");
        }
      }
    }
  };

  Violation violation(Survivor survivor, String remark) {
    return new Violation(name(), survivor + remark, survivor.before());
  }
}
