package io.jvmmemory.gc.parts;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/**
 * Spreads a trace over the workers, and detects its end (Flood and others, "Parallel Garbage
 * Collection for Shared Memory Multiprocessors", 2001).
 *
 * <p>Work lists are private, so that using them takes no atomic operation. Between two grains of
 * work, a worker that sees an idle one moves part of its list to that one's. The trace has ended
 * when all are idle.
 */
final class WorkSharing<W extends WorkSharing.Worker<W>> {
  /** One thread's part in a trace. */
  interface Worker<W> {
    /**
     * Does about {@code words} of its work, and returns whether none is left.
     *
     * @param contended whether any other worker may run meanwhile
     */
    boolean work(int words, boolean contended);

    /** Returns whether it could give work away and still have some. */
    boolean hasSurplus();

    /** Moves about half of its work to a worker that has none. */
    void shareWith(W idle);

    /** Prepares the pausing thread's worker for company. */
    void beginSharing();

    /** Returns a worker with no work. Its own thread calls this, so they share no cache line. */
    W newHelper();

    /** Has the pausing thread's worker take over the results of the others. */
    void endSharing(List<W> helpers);
  }

  private final class Seat {
    final W worker;
    volatile boolean hasWork;

    Seat(W worker) {
      this.worker = worker;
    }
  }

  private final Workers workers;
  private final W leader;
  private final Queue<Seat> idle = new ArrayDeque<>();
  private volatile int idleCount;

  private WorkSharing(Workers workers, W leader) {
    this.workers = workers;
    this.leader = leader;
  }

  /** Does all the work of {@code leader}, alone until there has proved to be enough of it. */
  static <W extends Worker<W>> void drain(Workers workers, W leader) {
    int grain = workers.grainWords();
    for (long done = grain; !leader.work(grain, false); done += grain) {
      if (workers.repay(done) && leader.hasSurplus()) {
        new WorkSharing<>(workers, leader).share();
        return;
      }
    }
  }

  private void share() {
    leader.beginSharing();
    workers.run(number -> serve(new Seat(number == 0 ? leader : leader.newHelper())));
    leader.endSharing(
        idle.stream().map(seat -> seat.worker).filter(worker -> !worker.equals(leader)).toList());
  }

  private void serve(Seat seat) {
    if (seat.worker.equals(leader)) {
      workers.await(() -> idleCount > 0);
      workUntilIdle(seat.worker);
    }
    while (awaitWork(seat)) {
      workUntilIdle(seat.worker);
    }
  }

  private void workUntilIdle(W worker) {
    int grain = workers.grainWords();
    do {
      workers.stopIfAnotherFailed();
      if (idleCount > 0 && worker.hasSurplus()) {
        offerWork(worker);
      }
      // Only a busy worker ends another's idleness, so the last one has the heap to itself.
    } while (!worker.work(grain, idleCount < workers.count() - 1));
  }

  private void offerWork(W worker) {
    Seat seat;
    synchronized (this) {
      seat = idle.poll();
      idleCount = idle.size();
    }
    if (seat != null) {
      worker.shareWith(seat.worker);
      seat.hasWork = true;
      workers.signal();
    }
  }

  /** Returns whether the worker has been given work, or else the trace has ended. */
  private boolean awaitWork(Seat seat) {
    seat.hasWork = false;
    synchronized (this) {
      idle.add(seat);
      idleCount = idle.size();
    }
    workers.signal();
    workers.await(() -> seat.hasWork || idleCount == workers.count());
    return seat.hasWork;
  }
}
