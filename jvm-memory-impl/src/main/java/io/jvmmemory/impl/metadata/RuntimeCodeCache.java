package io.jvmmemory.impl.metadata;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.impl.classes.ClassTable;
import io.jvmmemory.impl.classes.RuntimeLoader;
import io.jvmmemory.impl.classes.RuntimeMethod;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.sync.Safepoints;
import io.jvmmemory.metadata.CodeCache;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts compiled code. The code itself hangs on its method, so that finding it is a field load.
 */
public final class RuntimeCodeCache implements CodeCache {
  private final Safepoints safepoints;
  private final ClassTable classes;
  private final long tag;
  private final long maxBytes;
  private final Map<RuntimeLoader, Map<RuntimeMethod, Long>> sizes = new HashMap<>();
  private long usedBytes;

  RuntimeCodeCache(HeapCore core, Options options) {
    safepoints = core.safepoints();
    classes = core.classes();
    tag = classes.tag();
    maxBytes = options.get(JvmOptions.RESERVED_CODE_CACHE_SIZE);
  }

  @Override
  public void install(JvmMethod method, Object code, long bytes) {
    requireNonNull(code, "code");
    checkArgument(bytes >= 0, "The size of compiled code cannot be negative: %s", bytes);
    safepoints.inside(() -> replace(own(method), code, bytes));
  }

  @Override
  public @Nullable Object find(JvmMethod method) {
    return own(method).compiledCode();
  }

  @Override
  public void remove(JvmMethod method) {
    safepoints.inside(() -> replace(own(method), null, 0));
  }

  private synchronized RuntimeMethod replace(
      RuntimeMethod method, @Nullable Object code, long bytes) {
    Map<RuntimeMethod, Long> ofLoader =
        sizes.computeIfAbsent(method.owner().loader(), loader -> new HashMap<>());
    long others = usedBytes - ofLoader.getOrDefault(method, 0L);
    if (bytes > maxBytes - others) {
      throw new JvmOutOfMemoryException(
          JvmOutOfMemoryException.Area.CODE_CACHE,
          "CodeCache is full: "
              + method
              + " needs "
              + bytes
              + " bytes, but "
              + (maxBytes - others)
              + " of "
              + maxBytes
              + " are free. Raise -XX:ReservedCodeCacheSize");
    }
    ofLoader.put(method, bytes);
    usedBytes = others + bytes;
    method.setCompiledCode(code);
    return method;
  }

  /** Frees the code of a loader that is being unloaded. */
  synchronized void release(RuntimeLoader loader) {
    Map<RuntimeMethod, Long> ofLoader = sizes.remove(loader);
    if (ofLoader != null) {
      ofLoader.forEach(
          (method, bytes) -> {
            method.setCompiledCode(null);
            usedBytes -= bytes;
          });
    }
  }

  @Override
  public synchronized long usedBytes() {
    return usedBytes;
  }

  @Override
  public long maxBytes() {
    return maxBytes;
  }

  private RuntimeMethod own(JvmMethod method) {
    if (method instanceof RuntimeMethod own && own.tag() == tag) {
      return own;
    }
    throw classes.notOwn(RuntimeMethod.of(method).owner());
  }
}
