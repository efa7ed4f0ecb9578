package io.jvmmemory.impl.options;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Option;

/** The options that are flags whatever the collector. To add one, list it here. */
final class RuntimeOptions {
  /** Those that the runtime itself acts on. */
  static final ImmutableList<Option<?>> ALWAYS_USED =
      ImmutableList.of(
          JvmOptions.MAX_HEAP_SIZE,
          JvmOptions.INITIAL_HEAP_SIZE,
          JvmOptions.HEAP_ALIGNMENT,
          JvmOptions.MAX_RAM,
          JvmOptions.MAX_RAM_PERCENTAGE,
          JvmOptions.MIN_RAM_PERCENTAGE,
          JvmOptions.INITIAL_RAM_PERCENTAGE,
          JvmOptions.THREAD_STACK_SIZE,
          JvmOptions.ERA,
          JvmOptions.METASPACE_SIZE,
          JvmOptions.MAX_METASPACE_SIZE,
          JvmOptions.MIN_METASPACE_FREE_RATIO,
          JvmOptions.MAX_METASPACE_FREE_RATIO,
          JvmOptions.COMPRESSED_CLASS_SPACE_SIZE,
          JvmOptions.PERM_SIZE,
          JvmOptions.MAX_PERM_SIZE,
          JvmOptions.RESERVED_CODE_CACHE_SIZE,
          JvmOptions.STRING_TABLE_SIZE,
          JvmOptions.PRINT_STRING_TABLE_STATISTICS,
          JvmOptions.PRINT_GC,
          JvmOptions.PRINT_GC_DETAILS,
          JvmOptions.USE_TLAB,
          JvmOptions.NATIVE_STACK_SIZE,
          JvmOptions.GROWABLE_STACKS,
          JvmOptions.MAX_STACK_MEMORY,
          JvmOptions.MAX_DIRECT_MEMORY_SIZE,
          JvmOptions.DISABLE_EXPLICIT_GC,
          JvmOptions.SOFT_REF_LRU_POLICY_MS_PER_MB,
          JvmOptions.HEAP_DUMP_ON_OUT_OF_MEMORY_ERROR,
          JvmOptions.HEAP_DUMP_PATH,
          JvmOptions.VERIFY_BEFORE_GC,
          JvmOptions.VERIFY_AFTER_GC,
          JvmOptions.STRESS_GC_INTERVAL);

  /** Those that take effect only if the layout reads them or the collector declares them. */
  private static final ImmutableList<Option<?>> GENERATIONAL =
      ImmutableList.of(
          JvmOptions.NEW_SIZE,
          JvmOptions.MAX_NEW_SIZE,
          JvmOptions.NEW_RATIO,
          JvmOptions.SURVIVOR_RATIO,
          JvmOptions.MAX_TENURING_THRESHOLD,
          JvmOptions.TARGET_SURVIVOR_RATIO,
          JvmOptions.PRETENURE_SIZE_THRESHOLD);

  static final ImmutableMap<String, Option<?>> BY_NAME =
      Maps.uniqueIndex(Iterables.concat(ALWAYS_USED, GENERATIONAL), Option::name);

  private RuntimeOptions() {}
}
