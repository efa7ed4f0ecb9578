package io.jvmmemory.gc.parts;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Trace;
import io.jvmmemory.collector.Tracer;
import io.jvmmemory.heap.CollectionOutcome;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Random objects in a {@link BareHeap}, what they refer to in plain collections, and the runtime's
 * side of a collection of them. An object's hash word holds its index.
 */
final class Graph implements Cycle, Trace {
  private static final int PLAIN = 1;
  private static final int WIDE = 2;
  private static final int WEAK = 3;
  private static final int REFERENCES = 4;
  private static final int INTS = 5;
  private static final int WEAK_SLOT = 3;

  /** An object as it was made, with the index of the object in each slot that is not null. */
  record Node(int address, List<Integer> words, List<Integer> slots, Map<Integer, Integer> edges) {
    int size() {
      return words.size();
    }

    boolean isWeak(int slot) {
      return words.get(Memory.CLASS_WORD) == WEAK && slot == WEAK_SLOT;
    }
  }

  final List<Node> nodes = new ArrayList<>();
  final Set<Thread> discoverers = new HashSet<>();
  long survivors;
  long survivorWords;
  long copiedWords;
  long promotedWords;
  CollectionOutcome outcome = CollectionOutcome.COMPLETED;

  private final Memory memory;
  private final Random random;
  private final AtomicBoolean discovering = new AtomicBoolean();
  private final Map<Integer, Integer> rootAddresses = new TreeMap<>();
  private final List<Integer> discovered = new ArrayList<>();

  Graph(BareHeap heap, long seed) {
    memory = heap.memory();
    random = new Random(seed);
    for (int type : new int[] {PLAIN, WIDE, WEAK}) {
      BitSet slots = new BitSet();
      slotsOf(type, 0).forEach(slots::set);
      heap.owner.defineInstance(type, type == PLAIN ? 6 : 40, slots, type == WEAK);
    }
    heap.owner.defineArray(REFERENCES, ValueType.REFERENCE, false);
    heap.owner.defineArray(INTS, ValueType.INT, false);
  }

  /** Fills {@code words} of a space to the last word, starting with one long array. */
  void fill(BumpSpace space, int words) {
    int end = space.top() + words;
    add(space, REFERENCES, words / 8 * 2);
    while (end - space.top() >= 44) {
      int type = Math.max(PLAIN, random.nextInt(-4, 6));
      add(space, type, type == PLAIN ? 6 : type <= WEAK ? 40 : 4 + 2 * random.nextInt(12));
    }
    add(space, INTS, end - space.top());
  }

  /** Gives slots random targets, about one for each object, and picks the roots. */
  void connect() {
    for (Node node : nodes) {
      for (int slot : node.slots()) {
        if (random.nextInt(node.size() > 40 ? 12 : 3) == 0) {
          int target = random.nextInt(nodes.size());
          node.edges().put(slot, target);
          memory.store(node.address() + slot, nodes.get(target).address());
        }
      }
    }
    for (int i = 0; i < nodes.size(); i++) {
      if (random.nextInt(6) == 0 || nodes.get(i).size() > 44) {
        rootAddresses.put(i, nodes.get(i).address());
      }
    }
  }

  /** Returns what the roots reach, following weak slots only from the objects that are given. */
  Set<Integer> reachable(IntPredicate isExtraRoot, IntPredicate keepsReferent) {
    Set<Integer> found = new TreeSet<>(rootAddresses.keySet());
    IntStream.range(0, nodes.size()).filter(isExtraRoot).forEach(found::add);
    for (Deque<Integer> pending = new ArrayDeque<>(found); !pending.isEmpty(); ) {
      int index = pending.pop();
      Node node = nodes.get(index);
      node.edges()
          .forEach(
              (slot, target) -> {
                if ((!node.isWeak(slot) || keepsReferent.test(index)) && found.add(target)) {
                  pending.push(target);
                }
              });
    }
    return found;
  }

  Set<Integer> stronglyReachable() {
    return reachable(index -> false, index -> false);
  }

  int words(Collection<Integer> indices) {
    return indices.stream().mapToInt(index -> nodes.get(index).size()).sum();
  }

  /** Walks the spaces, and returns the address of each object by its index. */
  Map<Integer, Integer> find(BumpSpace... spaces) {
    Map<Integer, Integer> addresses = new TreeMap<>();
    for (BumpSpace space : spaces) {
      memory.forEachObject(
          space.start(),
          space.top(),
          object ->
              assertThat(addresses.put(memory.load(object + Memory.HASH_WORD), object)).isNull());
    }
    return addresses;
  }

  /** Asserts that roots and slots hold these addresses, and that all other words are unchanged. */
  void assertIntactAt(Map<Integer, Integer> addresses) {
    rootAddresses.forEach((index, address) -> assertThat(address).isEqualTo(addresses.get(index)));
    addresses.forEach(
        (index, address) -> {
          Node node = nodes.get(index);
          int[] expected = node.words().stream().mapToInt(Integer::intValue).toArray();
          node.edges()
              .forEach((slot, target) -> expected[slot] = addresses.getOrDefault(target, 0));
          int[] actual = new int[node.size()];
          Arrays.setAll(actual, i -> i == 0 ? 0 : memory.load(address + i));
          assertThat(actual).isEqualTo(expected);
        });
  }

  @Override
  public void roots(Tracer tracer) {
    rootAddresses.replaceAll(
        (index, object) -> object < tracer.lowestCollected() ? object : tracer.trace(object));
  }

  @Override
  public int discover(int object) {
    assertThat(discovering.getAndSet(true)).as("another thread is in discover").isFalse();
    discoverers.add(Thread.currentThread());
    discovered.add(object);
    discovering.set(false);
    return 1 << WEAK_SLOT;
  }

  @Override
  public void finish(Tracer tracer) {
    tracer.drain();
    for (int reference : discovered) {
      int referent = memory.load(reference + WEAK_SLOT);
      memory.store(reference + WEAK_SLOT, referent == 0 ? 0 : tracer.survivorOf(referent));
    }
  }

  @Override
  public Trace newTrace() {
    return this;
  }

  @Override
  public void updateRoots(IntUnaryOperator forwarding) {
    rootAddresses.replaceAll((index, object) -> forwarding.applyAsInt(object));
  }

  @Override
  public void countSurvivors(long objects, long words) {
    survivors += objects;
    survivorWords += words;
  }

  @Override
  public void countCopied(long words, long promoted) {
    copiedWords += words;
    promotedWords += promoted;
  }

  @Override
  public void reportOutcome(CollectionOutcome reported) {
    outcome = reported;
  }

  @Override
  public void countAged(int age, long words) {}

  @Override
  public void reportTenuringThreshold(int threshold, long desiredSurvivorWords) {}

  @Override
  public void phase(String name) {}

  @Override
  public void close() {}

  private void add(BumpSpace space, int type, int size) {
    int address = Extent.start(space.claim(size, size));
    int[] words = random.ints(size, 1, 1000).toArray();
    words[0] = 0;
    words[Memory.HASH_WORD] = nodes.size();
    words[Memory.CLASS_WORD] = type;
    words[Memory.LENGTH_WORD] = size - Memory.ELEMENTS_WORD;
    List<Integer> slots = slotsOf(type, size);
    slots.forEach(slot -> words[slot] = 0);
    for (int i = 0; i < size; i++) {
      memory.store(address + i, words[i]);
    }
    nodes.add(new Node(address, IntStream.of(words).boxed().toList(), slots, new TreeMap<>()));
  }

  private static List<Integer> slotsOf(int type, int size) {
    return switch (type) {
      case PLAIN -> List.of(3, 5);
      case WIDE, WEAK -> List.of(3, 31, 35, 39);
      case REFERENCES -> IntStream.range(Memory.ELEMENTS_WORD, size).boxed().toList();
      default -> List.of();
    };
  }
}
