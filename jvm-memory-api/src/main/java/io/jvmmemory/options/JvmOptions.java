package io.jvmmemory.options;

/** The options of the runtime and its layouts. No default depends on the host machine. */
public final class JvmOptions {
  /** {@code -Xmx}: the most that the heap may grow to, rounded up to 2 MB. */
  public static final Option<Long> MAX_HEAP_SIZE = Option.size("MaxHeapSize", 128L << 20);

  /**
   * {@code -Xms}: the size that the heap starts at, rounded up to 2 MB. By default it is the
   * maximum, unless {@link #MAX_RAM} or one of its percentages is given.
   */
  public static final Option<Long> INITIAL_HEAP_SIZE = Option.size("InitialHeapSize", 0);

  /** What heap sizes are rounded up to in place of 2 MB: a power of two from 64 KB to 2 MB. */
  public static final Option<Long> HEAP_ALIGNMENT = Option.size("HeapAlignment", 2L << 20);

  /** The memory of the modelled machine, from which heap sizes that are not given follow. */
  public static final Option<Long> MAX_RAM = Option.size("MaxRAM", 512L << 20);

  /** The maximum heap as a percentage of {@link #MAX_RAM}, but at least about 125 MB. */
  public static final Option<Double> MAX_RAM_PERCENTAGE =
      Option.decimal("MaxRAMPercentage", 25, 0, 100);

  /** Replaces {@link #MAX_RAM_PERCENTAGE} where it gives a maximum heap under about 125 MB. */
  public static final Option<Double> MIN_RAM_PERCENTAGE =
      Option.decimal("MinRAMPercentage", 50, 0, 100);

  /** The initial heap as a percentage of {@link #MAX_RAM}. */
  public static final Option<Double> INITIAL_RAM_PERCENTAGE =
      Option.decimal("InitialRAMPercentage", 1.5625, 0, 100);

  /** The initial size of the young generation. {@code -Xmn} sets this and its maximum. */
  public static final Option<Long> NEW_SIZE = Option.size("NewSize", 1280L << 10);

  /** The maximum size of the young generation. By default it follows {@link #NEW_RATIO}. */
  public static final Option<Long> MAX_NEW_SIZE = Option.size("MaxNewSize", Long.MAX_VALUE);

  /** How many times larger the old generation is than the young. */
  public static final Option<Integer> NEW_RATIO =
      Option.number("NewRatio", 2, 1, Integer.MAX_VALUE);

  /** How many times larger eden is than one survivor space. */
  public static final Option<Integer> SURVIVOR_RATIO =
      Option.number("SurvivorRatio", 8, 1, Integer.MAX_VALUE);

  /** The most young collections that an object survives unpromoted; 16 never promotes by age. */
  public static final Option<Integer> MAX_TENURING_THRESHOLD =
      Option.number("MaxTenuringThreshold", 15, 0, 16);

  /** The percentage of a survivor space above which the tenuring threshold drops. */
  public static final Option<Integer> TARGET_SURVIVOR_RATIO =
      Option.number("TargetSurvivorRatio", 50, 0, 100);

  /** The size from which an object outside a TLAB goes straight to the old generation; 0 is off. */
  public static final Option<Long> PRETENURE_SIZE_THRESHOLD =
      Option.size("PretenureSizeThreshold", 0);

  /** {@code -Xss}: the size of a thread's stack in bytes. As a {@code -XX:} flag it counts KB. */
  public static final Option<Long> THREAD_STACK_SIZE = Option.size("ThreadStackSize", 1L << 20);

  /**
   * Whether threads allocate from buffers of their own. If not, the collector sees every object.
   */
  public static final Option<Boolean> USE_TLAB = Option.toggle("UseTLAB", true);

  /**
   * Collects at every Nth safepoint, to flush out stale references and collector bugs; 0 is off.
   */
  public static final Option<Integer> STRESS_GC_INTERVAL =
      Option.number("StressGCInterval", 0, 0, Integer.MAX_VALUE);

  /**
   * How many milliseconds a softly reachable object is kept after its last use, for each free MB.
   */
  public static final Option<Integer> SOFT_REF_LRU_POLICY_MS_PER_MB =
      Option.number("SoftRefLRUPolicyMSPerMB", 1000, 0, Integer.MAX_VALUE);

  /** Which HotSpot to follow in where metadata, interned strings and statics are kept. */
  public static final Option<Era> ERA = Option.choice("Era", Era.JDK8);

  /** The committed size at which Metaspace first causes a full collection. */
  public static final Option<Long> METASPACE_SIZE = Option.size("MetaspaceSize", 21L << 20);

  /** The most that Metaspace may commit, its class space included. */
  public static final Option<Long> MAX_METASPACE_SIZE =
      Option.size("MaxMetaspaceSize", Long.MAX_VALUE);

  /**
   * Metaspace's threshold rises if less than this percentage of it is free after a full collection.
   */
  public static final Option<Integer> MIN_METASPACE_FREE_RATIO =
      Option.number("MinMetaspaceFreeRatio", 40, 0, 99);

  /**
   * Metaspace's threshold falls if more than this percentage of it is free after a full collection.
   */
  public static final Option<Integer> MAX_METASPACE_FREE_RATIO =
      Option.number("MaxMetaspaceFreeRatio", 70, 0, 100);

  /**
   * The addresses reserved for the class space, from 1 MB to 3 GB. They are cut to 80% of {@link
   * #MAX_METASPACE_SIZE}, and rounded up to 16 MB.
   */
  public static final Option<Long> COMPRESSED_CLASS_SPACE_SIZE =
      Option.size("CompressedClassSpaceSize", 1L << 30);

  /** The size at which the permanent generation first causes a full collection. */
  public static final Option<Long> PERM_SIZE = Option.size("PermSize", 21_248L << 10);

  /**
   * The most that the permanent generation may hold. By default it is at least {@link #PERM_SIZE}.
   */
  public static final Option<Long> MAX_PERM_SIZE = Option.size("MaxPermSize", 82L << 20);

  /** The most compiled code that the code cache holds, from 4 KB to 2 GB. */
  public static final Option<Long> RESERVED_CODE_CACHE_SIZE =
      Option.size("ReservedCodeCacheSize", 240L << 20);

  /** The buckets that the string table starts with, rounded up to a power of two. */
  public static final Option<Integer> STRING_TABLE_SIZE =
      Option.number("StringTableSize", 65_536, 128, 1 << 24);

  /** Whether closing the runtime writes the string table's statistics to the builder's output. */
  public static final Option<Boolean> PRINT_STRING_TABLE_STATISTICS =
      Option.toggle("PrintStringTableStatistics", false);

  /** Whether to log as {@code -Xlog:gc} does. */
  public static final Option<Boolean> PRINT_GC = Option.toggle("PrintGC", false);

  /** Whether to log as {@code -Xlog:gc*} does. */
  public static final Option<Boolean> PRINT_GC_DETAILS = Option.toggle("PrintGCDetails", false);

  /**
   * The size of a thread's native method stack; 0 has native methods use the Java stack, as HotSpot
   * does.
   */
  public static final Option<Long> NATIVE_STACK_SIZE = Option.size("NativeStackSize", 0);

  /** Whether stacks grow on demand within {@link #MAX_STACK_MEMORY}, whatever their fixed sizes. */
  public static final Option<Boolean> GROWABLE_STACKS = Option.toggle("GrowableStacks", false);

  /**
   * The most that all stacks together may take; 0 means 256 MB for growable ones, and else no
   * limit.
   */
  public static final Option<Long> MAX_STACK_MEMORY = Option.size("MaxStackMemory", 0);

  /**
   * Whether to check the whole heap before each collection, and break the runtime if it is corrupt.
   */
  public static final Option<Boolean> VERIFY_BEFORE_GC = Option.toggle("VerifyBeforeGC", false);

  /**
   * Whether to check the whole heap after each collection, and break the runtime if it is corrupt.
   */
  public static final Option<Boolean> VERIFY_AFTER_GC = Option.toggle("VerifyAfterGC", false);

  /**
   * The most that direct buffers may total. If it is not given, that is {@link
   * io.jvmmemory.layout.HeapGeometry#usableBytes}.
   */
  public static final Option<Long> MAX_DIRECT_MEMORY_SIZE = Option.size("MaxDirectMemorySize", 0);

  /**
   * Whether to {@linkplain io.jvmmemory.heap.Heap#dump dump the heap} when it or the metadata first
   * runs out.
   */
  public static final Option<Boolean> HEAP_DUMP_ON_OUT_OF_MEMORY_ERROR =
      Option.toggle("HeapDumpOnOutOfMemoryError", false);

  /**
   * The file of that dump, or the directory for {@code java_pid%p.hprof}. {@code %p} is the host's
   * process id.
   */
  public static final Option<String> HEAP_DUMP_PATH = Option.text("HeapDumpPath", "");

  /** Whether {@link io.jvmmemory.heap.Heap#systemGc} does nothing. */
  public static final Option<Boolean> DISABLE_EXPLICIT_GC =
      Option.toggle("DisableExplicitGC", false);

  private JvmOptions() {}
}
