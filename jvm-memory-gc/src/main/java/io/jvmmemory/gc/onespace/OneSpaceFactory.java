package io.jvmmemory.gc.onespace;

import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.gc.parts.Geometries;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.options.Options;

/** Describes a collector whose heap must be a single space. */
public abstract class OneSpaceFactory implements CollectorFactory {
  protected OneSpaceFactory() {}

  @Override
  public final HeapLayout defaultLayout() {
    return HeapLayout.singleSpace();
  }

  @Override
  public void validate(Options options, HeapGeometry geometry) {
    Geometries.requireOneGeneration(geometry, Generation.Form.SINGLE, name());
  }
}
