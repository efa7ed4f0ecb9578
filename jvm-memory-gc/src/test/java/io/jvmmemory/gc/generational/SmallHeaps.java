package io.jvmmemory.gc.generational;

import static io.jvmmemory.gc.Script.KB;

import io.jvmmemory.Jvm;
import io.jvmmemory.gc.Script;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.thread.Handle;
import java.util.List;

/** Heaps without TLABs, in which every byte is where the test put it. */
final class SmallHeaps {
  private SmallHeaps() {}

  /** Returns a heap with an eden of 64K and survivor spaces of 16K. */
  static Script withOld(int initialKilobytes, int maxKilobytes, String flags) {
    return start(
        flags, young(64, 64, 16, 16), Generation.of(space("old", initialKilobytes, maxKilobytes)));
  }

  static Script start(String flags, Generation... generations) {
    HeapLayout layout = options -> HeapGeometry.of(generations);
    return new Script(
        Jvm.builder()
            .layout(layout)
            .flags("-Xmx16m -XX:-UseTLAB -XX:MarkSweepDeadRatio=0 " + flags));
  }

  static Generation young(int eden, int maxEden, int survivor, int maxSurvivor) {
    return new Generation(
        "young",
        Generation.Form.EDEN_AND_SURVIVORS,
        List.of(
            space("eden", eden, maxEden),
            space("survivor-0", survivor, maxSurvivor),
            space("survivor-1", survivor, maxSurvivor)));
  }

  static SpaceSize space(String name, int initialKilobytes, int maxKilobytes) {
    return new SpaceSize(name, (long) initialKilobytes * KB, (long) maxKilobytes * KB);
  }

  /** Allocates an object, too large for eden, that leaves old so many bytes. */
  static Handle leaveInOld(Script script, int freeBytes) {
    return script.object((int) script.usage("old").freeBytes() - freeBytes);
  }
}
