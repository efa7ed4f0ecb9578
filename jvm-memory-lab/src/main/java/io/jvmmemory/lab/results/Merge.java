package io.jvmmemory.lab.results;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** See {@link Results#merge}. */
final class Merge {
  private static final int SHARDS_NAMED = 100;

  private Merge() {}

  static Results of(List<Results> given) {
    if (given.isEmpty()) {
      throw new ResultsException("there is no shard to merge");
    }
    List<Results> shards =
        given.stream().sorted(Comparator.comparingInt(each -> each.shard().index())).toList();
    Results first = shards.get(0);
    shards.forEach(other -> checkSameSweep(first, other));
    checkEachOccursOnce(shards, first.shard().count());
    List<Cell> cells = all(shards, Results::cells);
    checkHeapsAgree(cells);
    return new Results(
        first.plan(),
        Shard.WHOLE,
        all(shards, Results::hosts).stream().distinct().toList(),
        all(shards, Results::minimumHeaps),
        cells);
  }

  private static <T> List<T> all(List<Results> shards, Function<Results, List<T>> part) {
    return shards.stream().map(part).flatMap(List::stream).toList();
  }

  private static void checkSameSweep(Results one, Results other) {
    checkSame(one, other, "numbers of shards", each -> each.shard().count());
    checkSame(one, other, "workloads", each -> names(each.plan()));
    for (int i = 0; i < one.plan().workloads().size(); i++) {
      int index = i;
      String what = "parameters of " + one.plan().workloads().get(i).name();
      checkSame(one, other, what, each -> each.plan().workloads().get(index).parameters());
    }
    checkSame(one, other, "collectors", each -> each.plan().collectors());
    checkSame(one, other, "heaps", each -> each.plan().heaps());
    checkSame(one, other, "flags", each -> each.plan().flags());
    checkSame(one, other, "warm-ups", each -> each.plan().warmUps());
    checkSame(one, other, "repeats", each -> each.plan().repeats());
    checkSame(one, other, "choices of overhead", each -> each.plan().overhead());
  }

  private static List<String> names(Plan plan) {
    return plan.workloads().stream().map(Plan.Subject::name).toList();
  }

  private static void checkSame(
      Results one, Results other, String what, Function<Results, Object> part) {
    if (!part.apply(one).equals(part.apply(other))) {
      throw new ResultsException(
          "shards %s and %s are of different sweeps: the %s are %s and %s"
              .formatted(one.shard(), other.shard(), what, part.apply(one), part.apply(other)));
    }
  }

  private static void checkEachOccursOnce(List<Results> shards, int count) {
    int[] occurrences = new int[count + 1];
    shards.forEach(each -> occurrences[each.shard().index()]++);
    List<String> problems = new ArrayList<>();
    addProblem(problems, "missing shards: ", count, index -> occurrences[index] == 0);
    addProblem(problems, "doubled shards: ", count, index -> occurrences[index] > 1);
    if (!problems.isEmpty()) {
      throw new ResultsException(String.join("; ", problems));
    }
  }

  private static void addProblem(
      List<String> problems, String label, int count, IntPredicate applies) {
    int[] indices = IntStream.rangeClosed(1, count).filter(applies).toArray();
    if (indices.length > 0) {
      int unnamed = indices.length - SHARDS_NAMED;
      problems.add(
          IntStream.of(indices)
              .limit(SHARDS_NAMED)
              .mapToObj(index -> new Shard(index, count).toString())
              .collect(joining(", ", label, unnamed > 0 ? " and " + unnamed + " more" : "")));
    }
  }

  private static void checkHeapsAgree(List<Cell> cells) {
    Map<List<String>, Long> sizes = new HashMap<>();
    for (Cell cell : cells) {
      Long known = sizes.putIfAbsent(List.of(cell.workload(), cell.heap()), cell.heapBytes());
      if (known != null && known != cell.heapBytes()) {
        throw new ResultsException(
            ("the shards disagree on the heap %s of %s, %s or %s bytes: they ran different code,"
                    + " or a collector or the workload does not repeat")
                .formatted(cell.heap(), cell.workload(), known, cell.heapBytes()));
      }
    }
  }
}
