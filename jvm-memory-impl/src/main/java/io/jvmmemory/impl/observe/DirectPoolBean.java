package io.jvmmemory.impl.observe;

import io.jvmmemory.direct.DirectMemory;
import java.lang.management.BufferPoolMXBean;
import javax.management.ObjectName;

/** The direct buffers, whose counts any host thread may read. */
record DirectPoolBean(ObjectName objectName, DirectMemory memory) implements BufferPoolMXBean {
  static final String NAME = "direct";

  @Override
  public ObjectName getObjectName() {
    return objectName;
  }

  @Override
  public String getName() {
    return NAME;
  }

  @Override
  public long getCount() {
    return memory.bufferCount();
  }

  @Override
  public long getTotalCapacity() {
    return memory.usedBytes();
  }

  @Override
  public long getMemoryUsed() {
    return memory.usedBytes();
  }
}
