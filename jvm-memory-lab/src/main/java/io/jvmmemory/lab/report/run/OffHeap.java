package io.jvmmemory.lab.report.run;

import static java.util.Comparator.comparingLong;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.direct.DirectMemory;
import io.jvmmemory.metadata.MetadataUsage;
import java.util.List;

/** Metaspace, with its largest loaders, and direct memory. */
record OffHeap(
    MetadataUsage metadata,
    int loaderCount,
    List<Loader> loaders,
    long directBytes,
    int directBuffers,
    long directMaxBytes,
    long nativeBytes) {
  private static final int MAX_LOADERS = 6;

  record Loader(String name, int classes, long bytes) {}

  private record Charged(JvmClassLoader loader, long bytes) {
    Loader describe() {
      return new Loader(Frame.shortened(loader.name()), loader.classes().size(), bytes);
    }
  }

  static OffHeap of(Jvm jvm) {
    List<JvmClassLoader> all = jvm.methodArea().loaders();
    DirectMemory direct = jvm.directMemory();
    return new OffHeap(
        jvm.metadata().usage(),
        all.size(),
        all.stream()
            .map(loader -> new Charged(loader, jvm.metadata().usage(loader).usedBytes()))
            .sorted(comparingLong(Charged::bytes).reversed())
            .limit(MAX_LOADERS)
            .map(Charged::describe)
            .toList(),
        direct.usedBytes(),
        direct.bufferCount(),
        direct.maxBytes(),
        direct.nativeBytes());
  }
}
