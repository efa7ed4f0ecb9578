package io.jvmmemory.impl.observe;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.CharMatcher;
import io.jvmmemory.Jvm;
import io.jvmmemory.diagnostics.MemoryBeans;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.Pauses.Tally;
import io.jvmmemory.impl.metadata.RuntimeMetadata;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.PlatformManagedObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.management.InstanceAlreadyExistsException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** Names the beans of one runtime, and keeps track of where they are registered. */
public final class RuntimeBeans implements MemoryBeans {
  private static final String LANG = "java.lang";
  private static final String NIO = "java.nio";
  private static final CharMatcher NEEDS_QUOTES = CharMatcher.anyOf(",=:\"*?\n");

  private record Registration(MBeanServer server, ObjectName name) {}

  private final Jvm jvm;
  private final Monitor monitor;
  private final boolean verbose;
  private final List<Registration> registrations = new ArrayList<>();
  private volatile boolean closed;

  /** The world is stopped, and the heap is whole. */
  public RuntimeBeans(Jvm jvm, HeapCore core, RuntimeMetadata metadata, boolean verbose) {
    this.jvm = jvm;
    this.verbose = verbose;
    monitor = new Monitor(core, metadata, jvm.configuration());
    monitor.start();
  }

  @Override
  public MemoryMXBean memory() {
    return memoryIn(LANG);
  }

  @Override
  public List<MemoryPoolMXBean> pools() {
    return poolsIn(LANG);
  }

  @Override
  public List<GarbageCollectorMXBean> collectors() {
    return collectorsIn(LANG);
  }

  @Override
  public BufferPoolMXBean directBuffers() {
    return buffersIn(NIO);
  }

  @Override
  public synchronized void register(MBeanServer server, String domain) {
    checkState(!closed, "This model JVM is closed");
    checkArgument(
        !domain.isEmpty() && CharMatcher.anyOf(":*?\n").matchesNoneOf(domain),
        "Invalid JMX domain '%s'",
        domain);
    List<PlatformManagedObject> beans = new ArrayList<>();
    beans.add(memoryIn(domain));
    beans.addAll(poolsIn(domain));
    beans.addAll(collectorsIn(domain));
    beans.add(buffersIn(domain.equals(LANG) ? NIO : domain));
    List<Registration> added = new ArrayList<>();
    try {
      for (PlatformManagedObject bean : beans) {
        server.registerMBean(bean, bean.getObjectName());
        added.add(new Registration(server, bean.getObjectName()));
      }
      registrations.addAll(added);
      added.clear();
    } catch (InstanceAlreadyExistsException e) {
      throw new IllegalArgumentException(
          "The server already has " + e.getMessage() + ": choose another domain", e);
    } catch (JMException e) {
      throw new IllegalStateException("The server refused a bean", e);
    } finally {
      added.forEach(RuntimeBeans::unregister);
    }
  }

  /** Unregisters every bean, so that no server keeps the runtime alive. */
  public synchronized void close() {
    closed = true;
    registrations.forEach(RuntimeBeans::unregister);
    registrations.clear();
  }

  private static void unregister(Registration registration) {
    try {
      registration.server().unregisterMBean(registration.name());
    } catch (InstanceNotFoundException gone) {
      // The server's owner was first.
    } catch (JMException e) {
      throw new IllegalStateException("Cannot unregister " + registration.name(), e);
    }
  }

  private MemoryMXBean memoryIn(String domain) {
    return new MemoryBean(objectName(domain + ":type=Memory"), monitor, jvm.heap(), verbose);
  }

  private BufferPoolMXBean buffersIn(String domain) {
    return new DirectPoolBean(
        objectName(domain, "BufferPool", DirectPoolBean.NAME), jvm.directMemory());
  }

  private List<MemoryPoolMXBean> poolsIn(String domain) {
    return monitor.pools().stream()
        .<MemoryPoolMXBean>map(
            pool ->
                new PoolBean(
                    objectName(domain, "MemoryPool", pool.name()),
                    monitor,
                    pool,
                    managersOf(pool),
                    () -> !closed))
        .toList();
  }

  private List<String> managersOf(Pool pool) {
    if (pool.type() == MemoryType.NON_HEAP) {
      return List.of(
          pool.name().equals(Monitor.CODE_CACHE) ? "CodeCacheManager" : "Metaspace Manager");
    }
    return collectors().stream()
        .filter(collector -> Arrays.asList(collector.getMemoryPoolNames()).contains(pool.name()))
        .map(GarbageCollectorMXBean::getName)
        .toList();
  }

  private List<GarbageCollectorMXBean> collectorsIn(String domain) {
    String collector = jvm.configuration().collector().name();
    return List.of(
        collector(
            domain,
            monitor.isSerial() ? "Copy" : collector + " partial",
            monitor::isPartlyCollected,
            () -> monitor.totals().partial()),
        collector(
            domain,
            monitor.isSerial() ? "MarkSweepCompact" : collector + " full",
            pool -> pool.type() == MemoryType.HEAP,
            () -> monitor.totals().full()));
  }

  private GarbageCollectorMXBean collector(
      String domain, String name, Predicate<Pool> covers, Supplier<Tally> tally) {
    List<String> pools = monitor.pools().stream().filter(covers).map(Pool::name).toList();
    return new CollectorBean(
        objectName(domain, "GarbageCollector", name), name, pools, tally, () -> !closed);
  }

  private static ObjectName objectName(String domain, String type, String name) {
    String value = NEEDS_QUOTES.matchesAnyOf(name) ? ObjectName.quote(name) : name;
    return objectName(domain + ":type=" + type + ",name=" + value);
  }

  private static ObjectName objectName(String text) {
    try {
      return new ObjectName(text);
    } catch (MalformedObjectNameException e) {
      throw new IllegalArgumentException("Invalid JMX name '" + text + "'", e);
    }
  }
}
