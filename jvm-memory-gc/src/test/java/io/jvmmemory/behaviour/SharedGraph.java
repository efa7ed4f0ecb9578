package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.thread.Atomics;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/**
 * One graph that several host threads mutate at once: lock-free stacks whose nodes move from one to
 * another, counters, and variables that share words. Each thread keeps a ledger in the host of what
 * it did, and the ledgers together say what the heap must hold.
 */
final class SharedGraph {
  private static final int STACKS = 4;
  private static final int MAX_NODES_PER_WORKER = 100;

  private final Jvm jvm;
  private final int workers;
  private final JvmClass node;
  private final JvmField next;
  private final JvmField id;
  private final JvmField payload;
  private final JvmClass board;
  private final JvmClass bytes;
  private final GlobalHandle stacks;
  private final GlobalHandle counters;
  private final GlobalHandle latest;
  private final GlobalHandle byteCells;
  private final GlobalHandle charCells;

  SharedGraph(Jvm jvm, int workers) {
    this.jvm = jvm;
    this.workers = workers;
    MethodArea classes = jvm.methodArea();
    node =
        classes.define(
            ClassDefinition.named("Cell")
                .field("next", "LCell;")
                .field("id", "J")
                .field("payload", "[B"));
    next = node.field("next");
    id = node.field("id");
    payload = node.field("payload");
    board =
        classes.define(
            ClassDefinition.named("Board")
                .field("steps", "I")
                .field(volatileField("sum", "J"))
                .field(volatileField("twins", "J"))
                .field(volatileField("doubleTwins", "D"))
                .field(volatileField("last", "LCell;")));
    bytes = classes.load("[B");
    try (JvmThread thread = jvm.newThread("builder");
        HandleScope scope = thread.openScope()) {
      stacks = scope.allocateArray(node.arrayClass(), STACKS).newGlobal();
      counters = scope.allocate(board).newGlobal();
      latest = scope.allocateArray(node.arrayClass(), workers).newGlobal();
      byteCells = scope.allocateArray(bytes, workers).newGlobal();
      charCells = scope.allocateArray(classes.load("[C"), workers).newGlobal();
    }
  }

  static ClassDefinition.Field volatileField(String name, String descriptor) {
    return new ClassDefinition.Field(Modifier.VOLATILE, name, descriptor);
  }

  /** What one worker did. */
  record Ledger(Set<Long> added, List<Long> removed, int steps) {}

  /** Mutates the graph, as worker {@code number}, until it is {@code done}. */
  Ledger work(int number, BooleanSupplier done) {
    try (JvmThread thread = jvm.newThread("worker-" + number)) {
      Worker worker = new Worker(number, thread);
      while (!done.getAsBoolean()) {
        worker.step();
      }
      return new Ledger(worker.added, worker.removed, worker.steps);
    }
  }

  /** Compares the heap with the ledgers of all workers. */
  void verify(List<Ledger> ledgers) {
    Set<Long> expected = new HashSet<>();
    ledgers.forEach(ledger -> expected.addAll(ledger.added()));
    ledgers.forEach(
        ledger ->
            ledger
                .removed()
                .forEach(gone -> assertThat(expected.remove(gone)).as("removed once").isTrue()));
    int steps = ledgers.stream().mapToInt(Ledger::steps).sum();
    try (JvmThread thread = jvm.newThread("verifier");
        HandleScope scope = thread.openScope()) {
      List<Long> found = new ArrayList<>();
      for (int stack = 0; stack < STACKS; stack++) {
        for (Handle cell = scope.resolve(stacks).get(stack); cell != null; cell = cell.get(next)) {
          found.add(checked(cell));
        }
      }
      assertThat(found).containsExactlyInAnyOrderElementsOf(expected);
      assertThat(scope.resolve(counters).getInt(board.field("steps"))).isEqualTo(steps);
      assertThat(scope.resolve(counters).getLong(board.field("sum")))
          .isEqualTo(steps * 0xFFFF_FFFFL);
    }
  }

  /** Returns the id of a node whose payload is whole. */
  private long checked(Handle cell) {
    long number = cell.getLong(id);
    Handle data = cell.get(payload);
    assertThat(data.length()).isEqualTo(payloadLength(number));
    assertThat(data.getInt(data.length() - 1)).isEqualTo((byte) number);
    return number;
  }

  private static int payloadLength(long number) {
    return 1 + (int) (number % 200);
  }

  private final class Worker {
    private final int number;
    private final JvmThread thread;
    private final RawAccess raw;
    private final SplittableRandom random;
    private final Set<Long> added = new HashSet<>();
    private final List<Long> removed = new ArrayList<>();
    private long lastId = -1;
    private int steps;

    Worker(int number, JvmThread thread) {
      this.number = number;
      this.thread = thread;
      raw = thread.raw();
      random = new SplittableRandom(number);
    }

    void step() {
      try (HandleScope scope = thread.openScope()) {
        if (added.size() - removed.size() < MAX_NODES_PER_WORKER && random.nextBoolean()) {
          add(scope);
        } else {
          moveOrRemove(scope);
        }
        readWhatOthersPublished(scope);
        if (random.nextInt(200) == 0) {
          disturb(scope);
        }
      }
      try (JvmThread.Entry entry = thread.enter()) {
        raw.allocateArray(bytes, random.nextInt(2000));
        count();
        for (int i = 0; i < 8; i++) {
          writeBesideOthers(8 * steps + i);
        }
      }
      steps++;
    }

    private void add(HandleScope scope) {
      long newId = (long) steps * workers + number;
      Handle cell = scope.allocate(node);
      cell.setLong(id, newId);
      Handle data = scope.allocateArray(bytes, payloadLength(newId));
      data.setInt(data.length() - 1, (byte) newId);
      cell.set(payload, data);
      // Copies, which hold no chain of removed nodes. Only a plain slot of an old array keeps the
      // first.
      Handle previous = scope.resolve(latest).get(number);
      assertThat(previous == null ? -1 : checked(previous)).isEqualTo(lastId);
      scope.resolve(latest).set(number, scope.allocateCopy(cell));
      lastId = newId;
      scope.resolve(counters).set(board.field("last"), scope.allocateCopy(cell));
      push(scope, cell);
      added.add(newId);
    }

    private void push(HandleScope scope, Handle cell) {
      Atomics heads = scope.resolve(stacks).atomics();
      int stack = random.nextInt(STACKS);
      Handle head;
      do {
        head = heads.get(stack);
        cell.set(next, head);
      } while (!heads.compareAndSet(stack, head, cell));
    }

    private void moveOrRemove(HandleScope scope) {
      Atomics heads = scope.resolve(stacks).atomics();
      int stack = random.nextInt(STACKS);
      Handle head = heads.get(stack);
      if (head != null && heads.compareAndSet(stack, head, head.get(next))) {
        long taken = checked(head);
        if (random.nextBoolean()) {
          removed.add(taken);
        } else {
          // A node that came back to a stack could fool another thread's compare-and-set.
          push(scope, scope.allocateCopy(head));
        }
      }
    }

    private void readWhatOthersPublished(HandleScope scope) {
      Handle last = scope.resolve(counters).get(board.field("last"));
      if (last != null) {
        checked(last);
      }
    }

    /** Changes the class table, the threads, the roots and direct memory under the others. */
    private void disturb(HandleScope scope) {
      try (JvmClassLoader loader =
              jvm.methodArea().newLoader("temporary", jvm.methodArea().bootLoader());
          JvmThread second = jvm.newThread("second");
          HandleScope other = second.openScope()) {
        JvmClass type =
            loader.define(ClassDefinition.named("Temporary").staticField("kept", "[LTemporary;"));
        other
            .mirror(type)
            .set(type.field("kept"), other.allocateArray(type.arrayClass(), 1 + number));
        try (GlobalHandle global = other.mirror(type).newGlobal()) {
          jvm.directMemory().allocate(64, other.allocate(type));
          assertThat(jvm.heap().usage()).isNotEmpty();
          assertThat(scope.resolve(global).get(type.field("kept")).length()).isEqualTo(1 + number);
        }
      }
    }

    private void count() {
      long object = raw.resolve(counters);
      JvmField stepsField = board.field("steps");
      JvmField sumField = board.field("sum");
      int seen;
      do {
        seen = raw.getInt(object, stepsField);
        thread.poll();
        object = raw.resolve(counters);
      } while (!raw.atomics().compareAndSetInt(object, stepsField, seen, seen + 1));
      long sum;
      do {
        sum = raw.getLong(object, sumField);
      } while (!raw.atomics().compareAndSetLong(object, sumField, sum, sum + 0xFFFF_FFFFL));
    }

    private void writeBesideOthers(int serial) {
      long byteArray = raw.resolve(byteCells);
      long charArray = raw.resolve(charCells);
      assertThat(raw.getInt(byteArray, number)).as("own byte").isEqualTo((byte) serial);
      assertThat(raw.getInt(charArray, number)).as("own char").isEqualTo((char) serial);
      raw.setInt(byteArray, number, (byte) (serial + 1));
      raw.setInt(charArray, number, (char) (serial + 1));

      long object = raw.resolve(counters);
      long twins = random.nextInt(1 << 30) * 0x1_0000_0001L;
      raw.setLong(object, board.field("twins"), twins);
      raw.setDouble(object, board.field("doubleTwins"), Double.longBitsToDouble(twins));
      checkTwins(raw.getLong(object, board.field("twins")));
      checkTwins(Double.doubleToRawLongBits(raw.getDouble(object, board.field("doubleTwins"))));
    }

    private static void checkTwins(long bits) {
      assertThat((int) (bits >>> 32)).as("high half").isEqualTo((int) bits);
    }
  }
}
