package io.jvmmemory.impl.observe;

import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.function.BooleanSupplier;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** A memory pool, which supports no thresholds. */
record PoolBean(
    ObjectName objectName, Monitor monitor, Pool pool, List<String> managers, BooleanSupplier open)
    implements MemoryPoolMXBean {
  @Override
  public ObjectName getObjectName() {
    return objectName;
  }

  @Override
  public String getName() {
    return pool.name();
  }

  @Override
  public MemoryType getType() {
    return pool.type();
  }

  @Override
  public boolean isValid() {
    return open.getAsBoolean();
  }

  @Override
  public String[] getMemoryManagerNames() {
    return managers.toArray(String[]::new);
  }

  @Override
  public MemoryUsage getUsage() {
    monitor.refresh();
    return pool.usage();
  }

  @Override
  public MemoryUsage getPeakUsage() {
    monitor.refresh();
    return pool.peak();
  }

  @Override
  public void resetPeakUsage() {
    monitor.refresh();
    pool.resetPeak();
  }

  @Override
  public @Nullable MemoryUsage getCollectionUsage() {
    return pool.type() == MemoryType.HEAP ? pool.afterCollection() : null;
  }

  @Override
  public boolean isUsageThresholdSupported() {
    return false;
  }

  @Override
  public boolean isCollectionUsageThresholdSupported() {
    return false;
  }

  @Override
  public long getUsageThreshold() {
    throw noThresholds();
  }

  @Override
  public void setUsageThreshold(long threshold) {
    throw noThresholds();
  }

  @Override
  public boolean isUsageThresholdExceeded() {
    throw noThresholds();
  }

  @Override
  public long getUsageThresholdCount() {
    throw noThresholds();
  }

  @Override
  public long getCollectionUsageThreshold() {
    throw noThresholds();
  }

  @Override
  public void setCollectionUsageThreshold(long threshold) {
    throw noThresholds();
  }

  @Override
  public boolean isCollectionUsageThresholdExceeded() {
    throw noThresholds();
  }

  @Override
  public long getCollectionUsageThresholdCount() {
    throw noThresholds();
  }

  private UnsupportedOperationException noThresholds() {
    return new UnsupportedOperationException(pool.name() + " supports no thresholds");
  }
}
