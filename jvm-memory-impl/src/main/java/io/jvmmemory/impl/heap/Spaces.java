package io.jvmmemory.impl.heap;

import static com.google.common.base.Preconditions.checkArgument;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Space;
import io.jvmmemory.heap.SpaceUsage;
import java.util.ArrayList;
import java.util.List;

/** The collector's spaces, corrected for what threads hold in their buffers. */
public final class Spaces {
  private final List<String> names;
  private final Mutators mutators;
  private List<Space> spaces;
  private long grantedWords;

  Spaces(List<? extends Space> spaces, Mutators mutators) {
    this.spaces = List.copyOf(spaces);
    names = spaces.stream().map(space -> space.usage().name()).toList();
    this.mutators = mutators;
  }

  /** Returns the usage of each space, in which only objects count as used. The world is stopped. */
  public List<SpaceUsage> usage() {
    List<SpaceUsage> all = new ArrayList<>(spaces.size());
    for (Space space : spaces) {
      SpaceUsage usage = space.usage();
      long unused = mutators.unusedBufferWords(space::contains) * Memory.WORD_BYTES;
      all.add(
          new SpaceUsage(
              usage.name(),
              usage.usedBytes() - unused,
              usage.freeBytes(),
              usage.largestFreeBytes(),
              usage.committedBytes(),
              usage.maxBytes()));
    }
    return all;
  }

  /** Returns the size of the objects and of the threads' buffers. */
  long takenBytes() {
    return spaces.stream().mapToLong(space -> space.usage().usedBytes()).sum();
  }

  /** Returns the size of the objects alone. The world is stopped. */
  long usedBytes() {
    return takenBytes() - unusedBufferWords() * Memory.WORD_BYTES;
  }

  public Space named(String name) {

    checkArgument(names.contains(name), "There is no space '%s': the spaces are %s", name, names);
    return spaces.get(names.indexOf(name));
  }

  public String nameOfSpaceAt(int address) {
    return names.get(spaces.indexOf(containing(address)));
  }

  Space containing(int address) {
    for (Space space : spaces) {
      if (space.contains(address)) {
        return space;
      }
    }
    throw new IllegalStateException("No space of the collector contains word " + address);
  }

  /** Gives the unused end of a buffer back. */
  void release(int start, int end) {
    grantedWords -= end - start;
    containing(start).release(start, end);
  }

  void forget() {
    spaces = List.of();
  }

  void granted(Mutator mutator, int words) {
    mutators.granted(mutator);
    grantedWords += words;
  }

  /** Returns the size of all objects ever allocated. The world is stopped. */
  long allocatedBytes() {
    return (grantedWords - unusedBufferWords()) * Memory.WORD_BYTES;
  }

  private long unusedBufferWords() {
    return mutators.unusedBufferWords(address -> true);
  }
}
