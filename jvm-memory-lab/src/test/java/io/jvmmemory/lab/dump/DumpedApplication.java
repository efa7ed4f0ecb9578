package io.jvmmemory.lab.dump;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Runs in a real JVM: dumps its heap with the garbage in it, and then runs out of memory. */
public final class DumpedApplication {
  private static final List<Object> KEPT = new ArrayList<>();

  /** An object of a class that two loaders define. */
  public static final class Twin {}

  private DumpedApplication() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Map<Integer, Object> map = new HashMap<>();
    for (int i = 0; i < Integer.parseInt(args[1]); i++) {
      String text = "entry " + i;
      Supplier<String> hidden = () -> text;
      map.put(
          i,
          i % 2 == 0 ? hidden : i % 3 == 0 ? new WeakReference<>(text) : new SoftReference<>(map));
    }
    KEPT.add(map);
    URL[] path = {DumpedApplication.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader other = new URLClassLoader(path, null)) {
      KEPT.add(other.loadClass(Twin.class.getName()).getConstructor().newInstance());
      KEPT.add(new Twin());
    }
    ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(args[0], false);
    KEPT.add(new long[Integer.MAX_VALUE]);
  }
}
