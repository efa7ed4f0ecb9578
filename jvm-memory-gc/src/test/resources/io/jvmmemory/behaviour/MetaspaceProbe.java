import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Loads the classes named in a file, and prints the used and committed bytes of Metaspace: in total
 * for the boot loader, or what a number of loaders of one jar add.
 */
public class MetaspaceProbe {
  private static final List<ClassLoader> KEPT = new ArrayList<>();

  public static void main(String[] args) throws Exception {
    List<String> names = Files.readAllLines(Path.of(args[0]));
    MemoryUsage before = new MemoryUsage(0, 0, 0, 0);
    if (args.length == 1) {
      load(names, null);
    } else {
      URL[] jar = {Path.of(args[1]).toUri().toURL()};
      // The first loader brings in the JDK's own classes, which are not to be counted.
      for (int i = 0; i <= Integer.parseInt(args[2]); i++) {
        load(names, new URLClassLoader(jar, ClassLoader.getPlatformClassLoader()));
        before = i == 0 ? usage() : before;
      }
    }
    MemoryUsage after = usage();
    System.out.println(after.getUsed() - before.getUsed());
    System.out.println(after.getCommitted() - before.getCommitted());
  }

  private static void load(List<String> names, ClassLoader loader) throws Exception {
    KEPT.add(loader);
    for (String name : names) {
      Class.forName(name, false, loader);
    }
  }

  private static MemoryUsage usage() {
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getName().equals("Metaspace")) {
        return pool.getUsage();
      }
    }
    throw new IllegalStateException("No Metaspace pool");
  }
}
