package io.jvmmemory.testkit.snapshot;

import static io.jvmmemory.testkit.snapshot.ObjectSnapshot.NULL;

import io.jvmmemory.heap.Root;
import io.jvmmemory.testkit.snapshot.HeapSnapshot.Mirror;
import io.jvmmemory.testkit.snapshot.HeapSnapshot.RootSnapshot;
import java.util.Arrays;
import java.util.OptionalInt;

/** Finds which object became which, by following the same references in two snapshots. */
final class Pairing {
  private final HeapSnapshot before;
  private final HeapSnapshot after;
  private final int[] forwarding;
  private final boolean[] taken;
  private final int[] pending;
  private int pendingCount;

  Pairing(HeapSnapshot before, HeapSnapshot after) {
    this.before = before;
    this.after = after;
    forwarding = new int[before.objects.length];
    Arrays.fill(forwarding, NULL);
    taken = new boolean[after.objects.length];
    pending = new int[forwarding.length];
  }

  /** Returns the new index of each object, or {@code NULL} if it has no known counterpart. */
  int[] forwarding() {
    pairRoots();
    for (Mirror mirror : before.mirrors) {
      if (!mirror.mirrored().loader().isUnloaded()
          && !pair(mirror.object(), after.indexOfMirror(mirror.mirrored()))) {
        throw violation(mirror.object(), mirror.mirrored().name() + " has lost its mirror");
      }
    }
    while (pendingCount > 0) {
      compare(pending[--pendingCount]);
    }
    return forwarding;
  }

  private void pairRoots() {
    int next = nextFixedRoot(0);
    for (RootSnapshot root : before.roots) {
      if (isQueued(root)) {
        pairQueued(root);
        continue;
      }
      if (next == after.roots.size() || !pair(root.object(), after.roots.get(next).object())) {
        throw violation(root.object(), root.description() + " no longer refers to its object");
      }
      next = nextFixedRoot(next + 1);
    }
    if (next < after.roots.size()) {
      throw new Violation(
          Transition.SAFETY, after.roots.get(next).description() + " is a new root");
    }
  }

  private int nextFixedRoot(int from) {
    int index = from;
    while (index < after.roots.size() && isQueued(after.roots.get(index))) {
      index++;
    }
    return index;
  }

  /** A collection adds to the runtime's queues in any place, so only a hash identifies an entry. */
  private void pairQueued(RootSnapshot root) {
    OptionalInt hash = before.objects[root.object()].identityHash();
    if (hash.isEmpty()) {
      return;
    }
    for (RootSnapshot candidate : after.roots) {
      if (candidate.kind() == root.kind()
          && after.objects[candidate.object()].identityHash().equals(hash)
          && pair(root.object(), candidate.object())) {
        return;
      }
    }
    throw violation(root.object(), root.description() + " has lost its object");
  }

  private static boolean isQueued(RootSnapshot root) {
    return root.kind() == Root.Kind.FINALIZER || root.kind() == Root.Kind.PENDING_REFERENCE;
  }

  private void compare(int index) {
    ObjectSnapshot was = before.objects[index];
    ObjectSnapshot is = after.objects[forwarding[index]];
    long[] old = was.values;
    long[] now = is.values;
    if (!was.type().equals(is.type())
        || was.sizeBytes() != is.sizeBytes()
        || old.length != now.length
        || !was.identityHash().equals(is.identityHash())) {
      throw violation(index, was + " became " + is + ", with another class, length or hash");
    }
    for (int slot = 0; slot < old.length; slot++) {
      boolean same =
          was.isReference(slot)
              ? pair((int) old[slot], (int) now[slot]) || (now[slot] == NULL && was.isWeak(slot))
              : old[slot] == now[slot];
      if (!same) {
        throw violation(index, was + " became " + is + ", and " + was.slotName(slot) + " changed");
      }
    }
  }

  /** Returns whether the pair keeps the mapping one to one. */
  private boolean pair(int from, int to) {
    if (from == NULL || to == NULL) {
      return from == to;
    }
    if (forwarding[from] == NULL && !taken[to]) {
      forwarding[from] = to;
      taken[to] = true;
      pending[pendingCount++] = from;
    }
    return forwarding[from] == to;
  }

  private Violation violation(int index, String detail) {
    return new Violation(Transition.SAFETY, detail, before.objects[index]);
  }
}
