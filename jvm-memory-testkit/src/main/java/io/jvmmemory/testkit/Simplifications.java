package io.jvmmemory.testkit;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Lists;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.testkit.operations.Dice;
import io.jvmmemory.testkit.operations.Operation;
import io.jvmmemory.testkit.operations.PressureOperations.CollectYoung;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The programs that are one step simpler than a given one. Removing runs of operations, long ones
 * first, is from Zeller and Hildebrandt, "Simplifying and Isolating Failure-Inducing Input", 2002.
 */
final class Simplifications {
  /** Passes whose candidates outnumber the operations wait until a program is this short. */
  private static final int SHORT = 40;

  private static final int SAMPLES_OF_A_SIZE = 64;

  /** One way to simplify. */
  interface Pass {
    /** Returns the candidates, in the order of the place that they change. */
    List<MutatorProgram> candidates(MutatorProgram program);
  }

  private Simplifications() {}

  /** Returns the passes that leave fewer operations than {@code program} has. */
  static List<Pass> shorter(MutatorProgram program) {
    List<Pass> passes = new ArrayList<>();
    for (int run = Integer.highestOneBit(program.operations().size()); run > 0; run /= 2) {
      passes.add(replacingRuns(run, List.of()));
      if (run > 1) {
        // Many operations are there only to fill the heap.
        passes.add(replacingRuns(run, List.of(new CollectYoung())));
      }
    }
    passes.add(Simplifications::withoutTwo);
    return passes;
  }

  /** Returns the passes that simplify operands and the heap, but keep the user's own flags. */
  static List<Pass> simpler(String ownFlags) {
    return List.of(
        program -> withoutAFlag(program, ownFlags),
        Simplifications::simplerOperands,
        Simplifications::simplerHeaps);
  }

  /** Returns random parts of a program that keep its last operation, the smallest first. */
  static List<MutatorProgram> samples(MutatorProgram program) {
    List<Operation> all = program.operations();
    List<MutatorProgram> samples =
        new ArrayList<>(List.of(new MutatorProgram(program.setup(), List.of())));
    Dice dice = new Dice(0);
    for (int size = 1; size < all.size(); size += 1 + size / 2) {
      for (int sample = 0; sample < (size == 1 ? 1 : SAMPLES_OF_A_SIZE); sample++) {
        TreeSet<Integer> kept = new TreeSet<>(Set.of(all.size() - 1));
        while (kept.size() < size) {
          kept.add(dice.below(all.size()));
        }
        samples.add(new MutatorProgram(program.setup(), kept.stream().map(all::get).toList()));
      }
    }
    return samples;
  }

  private static Pass replacingRuns(int run, List<Operation> replacement) {
    return program ->
        Lists.transform(
            ContiguousSet.closedOpen(0, program.operations().size() / run).asList(),
            index -> replace(program, index * run, run, replacement));
  }

  private static List<MutatorProgram> withoutTwo(MutatorProgram program) {
    List<MutatorProgram> candidates = new ArrayList<>();
    int size = program.operations().size();
    for (int second = 1; second < size && size <= SHORT; second++) {
      MutatorProgram rest = replace(program, second, 1, List.of());
      for (int first = 0; first < second; first++) {
        candidates.add(replace(rest, first, 1, List.of()));
      }
    }
    return candidates;
  }

  private static List<MutatorProgram> simplerOperands(MutatorProgram program) {
    List<MutatorProgram> candidates = new ArrayList<>();
    List<Operation> operations = program.operations();
    for (int i = 0; i < operations.size() && operations.size() <= SHORT; i++) {
      for (Object simpler : Operands.simplerThan(operations.get(i))) {
        candidates.add(replace(program, i, 1, List.of((Operation) simpler)));
      }
    }
    return candidates;
  }

  private static List<MutatorProgram> withoutAFlag(MutatorProgram program, String ownFlags) {
    HeapSetup setup = program.setup();
    String drawn = setup.flags().substring(0, setup.flags().length() - ownFlags.length());
    List<String> flags = Stream.of(drawn.split(" ", -1)).filter(flag -> !flag.isEmpty()).toList();
    HeapSetup fixed = setup.with(setup.geometry());
    return accepted(
        program,
        flags.stream()
            .map(
                dropped ->
                    Stream.concat(
                        flags.stream().filter(flag -> !flag.equals(dropped)), Stream.of(ownFlags)))
            .map(
                rest ->
                    new HeapSetup(
                        setup.collector(),
                        fixed.layout(),
                        rest.collect(Collectors.joining(" ")).strip())));
  }

  /** Drops a young generation or its survivor spaces, or stops the oldest space from growing. */
  private static List<MutatorProgram> simplerHeaps(MutatorProgram program) {
    List<Generation> generations = program.setup().geometry().generations();
    List<List<Generation>> heaps = new ArrayList<>();
    for (int i = 0; i < generations.size(); i++) {
      Generation generation = generations.get(i);
      SpaceSize first = generation.spaces().get(0);
      if (i < generations.size() - 1) {
        heaps.add(splice(generations, i, 1, List.of()));
      }
      if (generation.form() == Generation.Form.EDEN_AND_SURVIVORS
          || (generation.form() == Generation.Form.SINGLE
              && first.initialBytes() < first.maxBytes()
              && generations.get(0).form() != Generation.Form.ELASTIC)) {
        heaps.add(
            splice(
                generations,
                i,
                1,
                List.of(Generation.of(SpaceSize.fixed(first.name(), first.maxBytes())))));
      }
    }
    return accepted(
        program, heaps.stream().map(heap -> program.setup().with(new HeapGeometry(heap))));
  }

  private static List<MutatorProgram> accepted(MutatorProgram program, Stream<HeapSetup> setups) {
    return setups
        .filter(setup -> setup.refusal().isEmpty())
        .map(setup -> new MutatorProgram(setup, program.operations()))
        .toList();
  }

  private static MutatorProgram replace(
      MutatorProgram program, int from, int count, List<Operation> replacement) {
    return new MutatorProgram(
        program.setup(), splice(program.operations(), from, count, replacement));
  }

  private static <T> List<T> splice(List<T> list, int from, int count, List<T> replacement) {
    List<T> result = new ArrayList<>(list.subList(0, from));
    result.addAll(replacement);
    result.addAll(list.subList(from + count, list.size()));
    return result;
  }
}
