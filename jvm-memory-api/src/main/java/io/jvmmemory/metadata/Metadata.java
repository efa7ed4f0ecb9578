package io.jvmmemory.metadata;

import io.jvmmemory.classes.JvmClassLoader;

/**
 * The budget that classes are charged to: Metaspace, or the permanent generation of an earlier
 * {@link io.jvmmemory.options.Era}. Sizes are estimates of HotSpot's.
 */
public interface Metadata {
  /**
   * Returns the usage of all loaders together, and of what a permanent generation holds besides.
   */
  MetadataUsage usage();

  /** Returns the usage of one loader's classes, which is nothing once it is unloaded. */
  MetadataUsage usage(JvmClassLoader loader);

  /** Returns the committed size beyond which a definition first runs a full collection. */
  long thresholdBytes();
}
