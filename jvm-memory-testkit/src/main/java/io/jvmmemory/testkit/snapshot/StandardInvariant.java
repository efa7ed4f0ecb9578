package io.jvmmemory.testkit.snapshot;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.testkit.snapshot.Transition.Survivor;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** The rules that follow from the API and from what a collector declares. */
public enum StandardInvariant implements Invariant {
  /** No two objects share a byte. */
  NO_OVERLAP {
    @Override
    public Optional<String> findBreach(Transition collection) {
      return adjacent(
          collection.after().objects(),
          (low, high) -> low.address() + low.sizeBytes() > high.address(),
          "overlaps");
    }
  },

  /** A space's used bytes are those of its objects, and its sizes are in order. */
  ACCOUNTING {
    @Override
    public Optional<String> findBreach(Transition collection) {
      return miscount(collection.before(), collection.event().before())
          .or(() -> miscount(collection.after(), collection.event().after()));
    }
  },

  /** A collection makes no object, and keeps no second copy of one. */
  NO_GROWTH {
    @Override
    public Optional<String> findBreach(Transition collection) {
      boolean grew =
          collection.event().freedBytes() < 0
              || collection.after().objects().size() > collection.before().objects().size();
      return grew ? Optional.of("there is more after " + collection.event()) : Optional.empty();
    }
  },

  /** A full collection leaves no garbage. */
  COMPLETENESS {
    @Override
    public boolean appliesTo(Set<Capability> capabilities) {
      return capabilities.contains(Capability.COMPLETE);
    }

    @Override
    public Optional<String> findBreach(Transition collection) {
      if (collection.event().kind() != CollectionKind.FULL) {
        return Optional.empty();
      }
      return collection.after().objects().stream()
          .filter(object -> !object.isReachable())
          .findFirst()
          .map(object -> object + " is garbage");
    }
  },

  /** A full collection reports the survivors that there are. */
  SURVIVOR_COUNT {
    @Override
    public boolean appliesTo(Set<Capability> capabilities) {
      return capabilities.contains(Capability.COMPLETE);
    }

    @Override
    public Optional<String> findBreach(Transition collection) {
      CollectionEvent event = collection.event();
      long count = collection.survivors().size();
      long bytes =
          collection.survivors().stream().mapToLong(survivor -> survivor.after().sizeBytes()).sum();
      boolean wrong =
          event.kind() == CollectionKind.FULL
              && (event.survivors() != count || event.survivorBytes() != bytes);
      return wrong
          ? Optional.of(
              count
                  + " objects of "
                  + bytes
                  + " bytes survived "
                  + event
                  + ", which claims "
                  + event.survivorBytes())
          : Optional.empty();
    }
  },

  /** Objects keep their addresses. */
  ADDRESSES_STAY {
    @Override
    public boolean appliesTo(Set<Capability> capabilities) {
      return !capabilities.contains(Capability.MOVING);
    }

    @Override
    public Optional<String> findBreach(Transition collection) {
      return firstMoved(collection.survivors().stream());
    }
  },

  /** Survivors keep their order by address. */
  ORDER_IS_KEPT {
    @Override
    public boolean appliesTo(Set<Capability> capabilities) {
      return capabilities.contains(Capability.ORDER_PRESERVING);
    }

    @Override
    public Optional<String> findBreach(Transition collection) {
      return adjacent(
          collection.survivors(),
          (low, high) -> low.after().address() > high.after().address(),
          "and overtook");
    }
  },

  /** A young collection moves nothing that is in the oldest space. */
  OLD_OBJECTS_STAY {
    @Override
    public boolean appliesTo(Set<Capability> capabilities) {
      return capabilities.contains(Capability.GENERATIONAL);
    }

    @Override
    public Optional<String> findBreach(Transition collection) {
      if (collection.event().kind() != CollectionKind.YOUNG) {
        return Optional.empty();
      }
      List<SpaceUsage> spaces = collection.before().usage();
      String oldest = spaces.get(spaces.size() - 1).name();
      return firstMoved(
          collection.survivors().stream()
              .filter(survivor -> survivor.before().space().equals(oldest)));
    }
  };

  private static Optional<String> firstMoved(Stream<Survivor> survivors) {
    return survivors
        .filter(survivor -> survivor.before().address() != survivor.after().address())
        .findFirst()
        .map(Survivor::toString);
  }

  private static <T> Optional<String> adjacent(
      List<T> items, BiPredicate<T, T> wrong, String verb) {
    for (int i = 1; i < items.size(); i++) {
      if (wrong.test(items.get(i - 1), items.get(i))) {
        return Optional.of(items.get(i - 1) + " " + verb + " " + items.get(i));
      }
    }
    return Optional.empty();
  }

  private static Optional<String> miscount(HeapSnapshot heap, List<SpaceUsage> reported) {
    for (int i = 0; i < heap.usage().size(); i++) {
      SpaceUsage space = heap.usage().get(i);
      long bytes = 0;
      for (ObjectSnapshot object : heap.objects()) {
        bytes += object.space().equals(space.name()) ? object.sizeBytes() : 0;
      }
      if (space.usedBytes() != bytes
          || reported.get(i).usedBytes() != bytes
          || space.wastedBytes() < 0
          || space.largestFreeBytes() < 0
          || space.largestFreeBytes() > space.freeBytes()
          || space.committedBytes() > space.maxBytes()) {
        return Optional.of(
            space + " holds " + bytes + " bytes, and the event has " + reported.get(i));
      }
    }
    return Optional.empty();
  }
}
