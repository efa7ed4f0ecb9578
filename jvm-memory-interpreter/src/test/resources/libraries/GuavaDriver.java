import com.google.common.base.*;
import com.google.common.cache.*;
import com.google.common.collect.*;
import com.google.common.eventbus.*;
import com.google.common.graph.*;
import com.google.common.hash.*;
import com.google.common.io.BaseEncoding;
import com.google.common.math.*;
import com.google.common.primitives.*;
import com.google.common.reflect.TypeToken;
import java.math.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Guava's collections and graphs, and a little of its other packages. */
public class GuavaDriver {
  enum Suit { CLUBS, HEARTS }

  static void show(Object value) { System.out.println(value); }

  public static void main(String[] args) throws Exception {
    List<String> words = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings()
        .splitToList("the quick brown fox jumps over the lazy dog and  the cat");
    show(Multisets.copyHighestCountFirst(LinkedHashMultiset.create(words)));
    show(Multimaps.index(words, String::length).inverse().keySet());
    show(ImmutableSortedSet.copyOf(Ordering.natural().onResultOf(String::length).compound(Ordering.<String>natural()), words));
    show(Sets.cartesianProduct(Sets.immutableEnumSet(Suit.HEARTS, Suit.CLUBS), ContiguousSet.closed(1, 3)));
    show(Iterables.toString(Sets.powerSet(ImmutableSet.of(1, 2, 3))) + Collections2.orderedPermutations(List.of(1, 2, 3)).size());
    BiMap<String, Integer> numbers = HashBiMap.create();
    Table<Character, Integer, String> table = TreeBasedTable.create();
    for (String word : words) {
      numbers.forcePut(word, word.hashCode() % 7);
      table.put(word.charAt(0), word.length(), word);
    }
    show(numbers.inverse() + " " + Tables.transpose(table));
    RangeSet<Integer> ranges = TreeRangeSet.create(List.of(Range.closed(1, 10), Range.closedOpen(11, 15)));
    ranges.remove(Range.open(5, 8));
    show(ranges.complement());
    MinMaxPriorityQueue<String> queue = MinMaxPriorityQueue.maximumSize(4).create(words);
    show(queue.peekFirst() + queue.peekLast() + Lists.partition(words, 5));
    show(words.stream().collect(ImmutableSetMultimap.toImmutableSetMultimap(w -> w.charAt(0), w -> w)));
    try {
      ImmutableMap.of(1, "a", 1, "b");
    } catch (IllegalArgumentException e) {
      show(e);
    }
    graphs();
    others(words);
  }

  static void graphs() {
    MutableValueGraph<Integer, Double> graph =
        ValueGraphBuilder.directed().incidentEdgeOrder(ElementOrder.stable()).build();
    Random random = new Random(5);
    for (int i = 0; i < 120; i++) {
      int from = random.nextInt(40);
      graph.putEdgeValue(from, from + 1 + random.nextInt(8), random.nextDouble());
    }
    show(Graphs.hasCycle(graph.asGraph()) + " " + Graphs.transitiveClosure(graph.asGraph()).edges().size());
    int first = graph.nodes().iterator().next();
    show(ImmutableList.copyOf(Traverser.forGraph(graph).breadthFirst(first)));
    show(ImmutableList.copyOf(Traverser.forGraph(Graphs.transpose(graph)).depthFirstPostOrder(first)));
    MutableNetwork<String, Integer> network = NetworkBuilder.undirected().allowsParallelEdges(true).build();
    network.addEdge("a", "b", 1);
    network.addEdge("a", "b", 2);
    network.addEdge("b", "c", 3);
    show(ImmutableNetwork.copyOf(network) + " " + Graphs.hasCycle(network));
  }

  static void others(List<String> words) throws Exception {
    LoadingCache<String, Integer> cache = CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(3).recordStats()
        .build(CacheLoader.from(String::length));
    for (String word : words) cache.get(word);
    show(cache.stats().hitCount() + " " + new TreeMap<>(cache.asMap()));
    BloomFilter<CharSequence> filter = BloomFilter.create(Funnels.unencodedCharsFunnel(), 100);
    words.forEach(filter::put);
    show(filter.mightContain("fox") + " " + filter.approximateElementCount());
    byte[] bytes = Joiner.on('+').join(words).getBytes(StandardCharsets.UTF_8);
    show(Hashing.murmur3_128().hashBytes(bytes) + " " + Hashing.farmHashFingerprint64().hashBytes(bytes) + BaseEncoding.base32().encode(bytes));
    show(UnsignedBytes.lexicographicalComparator().compare(bytes, Arrays.copyOf(bytes, 20)) > 0);
    show(BigIntegerMath.sqrt(BigIntegerMath.factorial(40), RoundingMode.HALF_EVEN) + " " + Stats.of(1, 2, 4.5));
    show(new TypeToken<HashMap<String, List<int[]>>>() {}.getSupertype(Map.class));
    EventBus bus = new EventBus();
    bus.register(new Object() { @Subscribe void on(CharSequence event) { show("got " + event); } });
    bus.post("event");
  }
}
