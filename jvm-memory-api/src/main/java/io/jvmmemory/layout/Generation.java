package io.jvmmemory.layout;

import io.jvmmemory.error.ConfigurationException;
import java.util.List;

/**
 * Spaces that are collected together.
 *
 * @param name what to call the generation
 * @param form how the spaces are used
 * @param spaces as many as the form says, in its order
 */
public record Generation(String name, Form form, List<SpaceSize> spaces) {
  /** The ways to divide a generation. */
  public enum Form {
    /** One space. */
    SINGLE(1),
    /** Two equal spaces, of which one is the copy reserve. */
    SEMISPACES(2),
    /** A space that receives new objects, then two equal spaces in which survivors age. */
    EDEN_AND_SURVIVORS(3),
    /**
     * One space that has no addresses of its own, and after each collection borrows half of what
     * the next generation has free.
     */
    ELASTIC(1),
    /**
     * One space, cut into a {@linkplain RegionGrid grid} of equal regions, each of which is young
     * or old as the collector sees fit.
     */
    REGIONS(1);

    private final int spaceCount;

    Form(int spaceCount) {
      this.spaceCount = spaceCount;
    }
  }

  /** Refuses spaces that do not fit the form. */
  public Generation {
    spaces = List.copyOf(spaces);
    int count = spaces.size();
    if (count != form.spaceCount) {
      throw new ConfigurationException(
          "Generation '"
              + name
              + "' has "
              + count
              + " spaces, but "
              + form
              + " takes "
              + form.spaceCount);
    }
    if (count > 1) {
      SpaceSize from = spaces.get(count - 2);
      SpaceSize to = spaces.get(count - 1);
      if (from.initialBytes() != to.initialBytes() || from.maxBytes() != to.maxBytes()) {
        throw new ConfigurationException(
            "Spaces '"
                + from.name()
                + "' and '"
                + to.name()
                + "' swap roles, so their sizes must be equal");
      }
    }
  }

  /** Returns a generation of one space, named after it. */
  public static Generation of(SpaceSize space) {
    return new Generation(space.name(), Form.SINGLE, List.of(space));
  }

  /** Returns the bytes of address space that this generation needs for itself. */
  public long reservedBytes() {
    return form == Form.ELASTIC ? 0 : spaces.stream().mapToLong(SpaceSize::maxBytes).sum();
  }
}
