package io.jvmmemory.impl.metadata;

import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.error.JvmOutOfMemoryException.Area;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.classes.RuntimeLoader;
import io.jvmmemory.metadata.MetadataUsage;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import java.util.HashMap;
import java.util.Map;

/**
 * JDK 17's elastic Metaspace (JEP 387): a class space and a space for the rest, in each of which a
 * loader has an arena. Chunks have no addresses here, so freed ones leave no holes.
 */
final class Metaspace implements Store {

  private final Space classes = new Space(new int[] {256}, new int[] {2, 2, 2, 4, 8, 16});
  private final Space rest = new Space(new int[] {4096, 1024}, new int[] {4, 4, 4, 4, 8, 16});
  private final long classSpaceBytes;

  Metaspace(Options options) {
    classSpaceBytes = options.get(JvmOptions.COMPRESSED_CLASS_SPACE_SIZE);
  }

  @Override
  public long occupiedBytes() {
    return classes.committedBytes() + rest.committedBytes();
  }

  @Override
  public Demand demandOf(RuntimeClass type, ClassSize size) {
    Arena forClasses = classes.arenaOf(type.loader());
    Arena grown = forClasses.with(size.classBytes());
    Arena forRest = rest.arenaOf(type.loader());
    return new Demand(
        classes.growth(forClasses, grown) + rest.growth(forRest, forRest.with(size.blocks())),
        classes.reservedBytes + grown.reservedBytes() - forClasses.reservedBytes()
            > classSpaceBytes);
  }

  @Override
  public void charge(RuntimeClass type, ClassSize size) {
    classes.allocate(type.loader(), size.classBytes());
    rest.allocate(type.loader(), size.blocks());
  }

  @Override
  public void release(RuntimeLoader loader) {
    classes.release(loader);
    rest.release(loader);
  }

  @Override
  public MetadataUsage usage(long thresholdBytes) {
    return new MetadataUsage(
        classes.usedBytes + rest.usedBytes,
        occupiedBytes(),
        classes.usedBytes,
        classes.committedBytes());
  }

  @Override
  public MetadataUsage usage(RuntimeLoader loader) {
    Arena forClasses = classes.arenaOf(loader);
    Arena forRest = rest.arenaOf(loader);
    return new MetadataUsage(
        forClasses.usedBytes() + forRest.usedBytes(),
        forClasses.committedBytes() + forRest.committedBytes(),
        forClasses.usedBytes(),
        forClasses.committedBytes());
  }

  @Override
  public JvmOutOfMemoryException exhaustedBy(Demand demand) {
    return demand.exhaustsClassSpace()
        ? new JvmOutOfMemoryException(Area.CLASS_SPACE, "Compressed class space")
        : new JvmOutOfMemoryException(Area.METASPACE, "Metaspace");
  }

  /** The arenas of one space, with their totals. */
  private static final class Space {
    private final Arena emptyForBoot;
    private final Arena emptyForOthers;
    private final Map<RuntimeLoader, Arena> arenas = new HashMap<>();
    private long usedBytes;
    private long chunkBytes;
    private long reservedBytes;

    Space(int[] bootChunkKilobytes, int[] otherChunkKilobytes) {
      emptyForBoot = new Arena(bootChunkKilobytes);
      emptyForOthers = new Arena(otherChunkKilobytes);
    }

    Arena arenaOf(RuntimeLoader loader) {
      return arenas.getOrDefault(loader, loader.isBoot() ? emptyForBoot : emptyForOthers);
    }

    long committedBytes() {
      return Arena.wholeGranules(chunkBytes);
    }

    long growth(Arena before, Arena after) {
      return Arena.wholeGranules(chunkBytes + after.committedBytes() - before.committedBytes())
          - committedBytes();
    }

    void allocate(RuntimeLoader loader, long... blocks) {
      Arena grown = arenaOf(loader).with(blocks);
      release(loader);
      arenas.put(loader, grown);
      count(grown, 1);
    }

    void release(RuntimeLoader loader) {
      count(arenaOf(loader), -1);
      arenas.remove(loader);
    }

    private void count(Arena arena, int sign) {
      usedBytes += sign * arena.usedBytes();
      chunkBytes += sign * arena.committedBytes();
      reservedBytes += sign * arena.reservedBytes();
    }
  }
}
