package io.jvmmemory.testkit.inspection;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.collector.Space;
import io.jvmmemory.heap.CollectionOutcome;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import io.jvmmemory.testkit.snapshot.HeapSnapshot;
import io.jvmmemory.testkit.snapshot.Invariant;
import io.jvmmemory.testkit.snapshot.Transition;
import io.jvmmemory.testkit.snapshot.Violation;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A collector under observation, for one runtime. Build the runtime with this factory, and check
 * its collections with {@link #invariants}. A rule holds trivially for a collector that does not
 * reveal what it is about.
 */
public final class Inspector implements CollectorFactory {
  /** The rule that no allocation fails while the declared headroom is there. */
  public static final String HEADROOM = "HEADROOM";

  /** The rule that allocations and full collections waste no more than is declared. */
  public static final String NO_LOST_SPACE = "NO_LOST_SPACE";

  /** The rule that the spaces stay within what the layout gave them. */
  public static final String HEAP_LIMIT = "HEAP_LIMIT";

  /** The rule that ages count collections, and objects are promoted on time. */
  public static final String AGES = "AGES";

  /** The rule that the remembered set covers every reference that it must. */
  public static final String EDGES_ARE_REMEMBERED = "EDGES_ARE_REMEMBERED";

  /** The rule that a full collection leaves only entries that describe slots, once each. */
  public static final String NO_STALE_ENTRIES = "NO_STALE_ENTRIES";

  /** The rule that the declared tricolour invariant holds before and after every step. */
  public static final String TRICOLOUR = "TRICOLOUR";

  /** The rule that a step which reports its cycle complete leaves no marking in progress. */
  public static final String MARKING_ENDS = "MARKING_ENDS";

  private final CollectorFactory factory;
  private @Nullable Observed observed;

  /** Observes the collector that {@code factory} will create. */
  public Inspector(CollectorFactory factory) {
    this.factory = factory;
  }

  /** Returns {@code others}, followed by the rules that this class names. */
  public List<Invariant> invariants(List<Invariant> others) {
    List<Invariant> all = new ArrayList<>(others);
    all.add(
        new Rule(
            HEAP_LIMIT,
            (seen, collection) ->
                RoomRules.findExcess(seen.context.geometry(), collection.after())));
    all.add(
        new Rule(
            NO_LOST_SPACE,
            (seen, collection) ->
                seen.inspection()
                    .headroom()
                    .flatMap(headroom -> RoomRules.findWaste(headroom, collection))));
    all.add(
        new Rule(
            AGES,
            (seen, collection) ->
                AgeRules.findBreach(seen.earlier, seen.before, collection, seen.after)));
    all.add(
        new Rule(
            EDGES_ARE_REMEMBERED,
            (seen, collection) -> seen.onBothSides(collection, RememberedSetRules::findForgotten)));
    all.add(
        new Rule(
            NO_STALE_ENTRIES,
            (seen, collection) -> RememberedSetRules.findStale(collection, seen.after)));
    all.add(
        new Rule(
            TRICOLOUR,
            (seen, collection) -> seen.onBothSides(collection, seen.tricolour::findBreach)));
    all.add(
        new Rule(
            MARKING_ENDS,
            (seen, collection) -> TricolourRules.findUnfinished(collection.event(), seen.after)));
    return all;
  }

  /** Returns the rules that need a part of an inspection, each with why it may never bind. */
  public static Map<String, String> optionalRules() {
    Map<String, String> reasons = new LinkedHashMap<>();
    for (Part part : Part.values()) {
      for (String rule : part.rules) {
        reasons.put(rule, "Inspection." + part.method + "() was empty at every collection");
      }
    }
    return reasons;
  }

  /** Returns those of the {@link #optionalRules} that have bound the collector so far. */
  public List<String> boundRules() {
    return observed().revealed.stream().flatMap(part -> part.rules.stream()).toList();
  }

  private Observed observed() {
    return requireNonNull(observed, "No runtime was built with this Inspector");
  }

  @Override
  public String name() {
    return factory.name();
  }

  @Override
  public Set<Capability> capabilities() {
    return factory.capabilities();
  }

  @Override
  public Set<Capability> capabilities(Options options) {
    return factory.capabilities(options);
  }

  @Override
  public HeapLayout defaultLayout() {
    return factory.defaultLayout();
  }

  @Override
  public List<Option<?>> options() {
    return factory.options();
  }

  @Override
  public Optional<String> selectingFlag() {
    return factory.selectingFlag();
  }

  @Override
  public void validate(Options options, HeapGeometry geometry) {
    factory.validate(options, geometry);
  }

  @Override
  public Collector create(CollectorContext context) {
    if (observed != null) {
      throw new IllegalStateException("An Inspector serves one runtime: make another");
    }
    observed = new Observed(context, factory.create(context));
    return observed;
  }

  private final class Rule implements Invariant {
    private final String name;
    private final BiFunction<Observed, Transition, Optional<String>> check;

    Rule(String name, BiFunction<Observed, Transition, Optional<String>> check) {
      this.name = name;
      this.check = check;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public void enforce(Transition collection) {
      Observed seen = observed();
      seen.catchUpWith(collection);
      Optional<String> breach = check.apply(seen, collection);
      if (breach.isPresent()) {
        throw new Violation(name, breach.get());
      }
    }
  }

  private static final class Observed implements Collector {
    private final CollectorContext context;
    private final Collector collector;
    private final TricolourRules tricolour = new TricolourRules();
    private final Set<Part> revealed = EnumSet.noneOf(Part.class);
    private @Nullable Transition latest;

    // At the end of the collection before the latest, and at the start and the end of the latest.
    private Revealed earlier = Revealed.NOTHING;
    private Revealed before = Revealed.NOTHING;
    private Revealed after = Revealed.NOTHING;
    private @Nullable Revealed atStartOfPause;
    private boolean startedWhole = true;

    Observed(CollectorContext context, Collector collector) {
      this.context = context;
      this.collector = collector;
    }

    @Override
    public List<? extends Space> spaces() {
      return collector.spaces();
    }

    @Override
    public boolean allocate(AllocationRequest request) {
      Optional<Inspection.Headroom> headroom = inspection().headroom();
      if (headroom.isEmpty()) {
        return collector.allocate(request);
      }
      long wasted = wastedBytes();
      boolean granted = collector.allocate(request);
      RoomRules.checkAllocation(headroom.get(), request, wastedBytes() - wasted);
      if (!granted && request.attempt() == AllocationRequest.Attempt.LAST && latest != null) {
        RoomRules.checkRefusal(headroom.get(), request, latest.after());
      }
      return granted;
    }

    @Override
    public void collect(Pause pause) {
      atStartOfPause = look();
      collector.collect(pause);
    }

    @Override
    public boolean wantsStep() {
      return collector.wantsStep();
    }

    @Override
    public Inspection inspection() {
      return collector.inspection();
    }

    @Override
    public void close() {
      collector.close();
    }

    void catchUpWith(Transition collection) {
      if (!collection.equals(latest)) {
        startedWhole = latest == null || endedWhole(latest);
        latest = collection;
        earlier = after;
        before = atStartOfPause == null ? after : atStartOfPause;
        atStartOfPause = null;
        after = look();
      }
    }

    private Revealed look() {
      for (Part part : Part.values()) {
        if (!revealed.contains(part) && part.isIn(inspection())) {
          revealed.add(part);
        }
      }
      return Revealed.by(collector, context.memory());
    }

    Optional<String> onBothSides(
        Transition collection, BiFunction<HeapSnapshot, Revealed, Optional<String>> check) {
      Optional<String> atStart =
          startedWhole ? check.apply(collection.before(), before) : Optional.empty();
      if (atStart.isPresent() || !endedWhole(collection)) {
        return atStart.map(breach -> "before the collection, " + breach);
      }
      return check
          .apply(collection.after(), after)
          .map(breach -> "after the collection, " + breach);
    }

    /** A failed promotion leaves the collector's books to the full collection that follows. */
    private static boolean endedWhole(Transition collection) {
      return collection.event().outcome() != CollectionOutcome.PROMOTION_FAILED;
    }

    private long wastedBytes() {
      long bytes = 0;
      for (Space space : collector.spaces()) {
        bytes += space.usage().wastedBytes();
      }
      return bytes;
    }
  }
}
