import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import sun.misc.Unsafe;

/**
 * Prints the instance size that HotSpot 17 has for each class named in a file. It reads the size
 * from the class metadata, so no class is initialized and abstract ones are covered too.
 */
public class InstanceSizes {
  private static final long KLASS_IN_MIRROR = 16;
  private static final long LAYOUT_HELPER_IN_KLASS = 8;

  public static void main(String[] args) throws Exception {
    Field singleton = Unsafe.class.getDeclaredField("theUnsafe");
    singleton.setAccessible(true);
    Unsafe unsafe = (Unsafe) singleton.get(null);
    for (String name : Files.readAllLines(Path.of(args[0]))) {
      Class<?> type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
      long klass = unsafe.getLong(type, KLASS_IN_MIRROR);
      System.out.println(unsafe.getInt(klass + LAYOUT_HELPER_IN_KLASS) & ~7);
    }
  }
}
