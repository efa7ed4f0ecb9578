package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Time, memory, exit, and the parts of HotSpot that a guest finds switched off. */
final class SystemNatives implements Library {
  /** 2000-01-01T00:00:00Z. A guest always starts then, so that its run repeats. */
  private static final long START_SECONDS = 946_684_800;

  /** With one, the JDK would run parallel work on the calling thread and hide its races. */
  private static final int PROCESSORS = 2;

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case "java.lang.System.nanoTime" -> call -> call.pushLong(call.machine.scheduler.nanoTime());
      case "java.lang.System.currentTimeMillis" -> call -> call.pushLong(currentTimeMillis(call));
      case "jdk.internal.misc.VM.getNanoTimeAdjustment" ->
          call ->
              call.pushLong(
                  TimeUnit.SECONDS.toNanos(START_SECONDS - call.longAt(0))
                      + call.machine.scheduler.nanoTime());
      case "java.lang.Runtime.availableProcessors" -> Native.returning(PROCESSORS);
      case "java.lang.Runtime.gc" -> call -> call.machine.jvm.heap().systemGc();
      case "java.lang.Runtime.maxMemory" ->
          call -> call.pushLong(call.machine.jvm.heap().totalUsage().maxBytes());
      case "java.lang.Runtime.totalMemory" ->
          call -> call.pushLong(call.machine.jvm.heap().totalUsage().committedBytes());
      case "java.lang.Runtime.freeMemory" ->
          call -> call.pushLong(call.machine.jvm.heap().totalUsage().freeBytes());
      case "java.lang.Shutdown.halt0" -> call -> call.machine.scheduler.halt(call.intAt(0));
      case "java.lang.Shutdown.beforeHalt",
          "java.lang.Shutdown.logRuntimeExit",
          "jdk.internal.misc.VM.initialize",
          "jdk.internal.perf.PerfCounter.<init>",
          "jdk.internal.perf.PerfCounter.add",
          "jdk.internal.perf.PerfCounter.set",
          "jdk.internal.misc.CDS.initializeFromArchive",
          "java.security.AccessController.ensureMaterializedForStackWalk" ->
          Native.NOTHING;
      case "jdk.internal.misc.CDS.isDumpingClassList0",
          "jdk.internal.misc.CDS.isDumpingArchive0",
          "jdk.internal.misc.CDS.isSharingEnabled0",
          "jdk.internal.misc.CDS.getCDSConfigStatus",
          "jdk.internal.misc.PreviewFeatures.isPreviewEnabled",
          "jdk.internal.vm.ContinuationSupport.isSupported0" ->
          Native.returning(0);
      // Any value but 0 keeps the immutable collections from seeding their order with the time.
      case "jdk.internal.misc.CDS.getRandomSeedForDumping" -> call -> call.pushLong(START_SECONDS);
      case "java.security.AccessController.getStackAccessControlContext",
          "java.security.AccessController.getInheritedAccessControlContext",
          "java.security.AccessController.getProtectionDomain" ->
          Native.returningNull();
      default -> null;
    };
  }

  static long currentTimeMillis(Call call) {
    return TimeUnit.SECONDS.toMillis(START_SECONDS)
        + TimeUnit.NANOSECONDS.toMillis(call.machine.scheduler.nanoTime());
  }
}
