package io.jvmmemory.impl.observe;

import io.jvmmemory.impl.heap.Pauses.Tally;
import java.lang.management.GarbageCollectorMXBean;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javax.management.ObjectName;

/** The full collections of a runtime, or all its others. */
record CollectorBean(
    ObjectName objectName,
    String name,
    List<String> pools,
    Supplier<Tally> tally,
    BooleanSupplier open)
    implements GarbageCollectorMXBean {
  @Override
  public ObjectName getObjectName() {
    return objectName;
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public boolean isValid() {
    return open.getAsBoolean();
  }

  @Override
  public String[] getMemoryPoolNames() {
    return pools.toArray(String[]::new);
  }

  @Override
  public long getCollectionCount() {
    return tally.get().count();
  }

  @Override
  public long getCollectionTime() {
    return tally.get().time().toMillis();
  }
}
