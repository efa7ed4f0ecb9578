import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;

/** Class loaders of the guest's own, and the ways in which loading fails. */
public class Loading {
  public static class Part { @Override public String toString() { return "part"; } }

  public static class Plugin implements Callable<String> {
    static { System.out.println("initialized by " + Plugin.class.getClassLoader().getName()); }
    public Part part;
    @Override public String call() { return "plugin with " + new Part(); }
  }

  public static class Child extends Part {}

  /** Defines this program's nested classes itself, but for one that it hides. */
  static class Isolated extends ClassLoader {
    final List<String> defined = new ArrayList<>();
    final String hidden;

    Isolated(String hidden) { super("isolated", Loading.class.getClassLoader()); this.hidden = hidden; }

    @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (name.equals(hidden)) throw new ClassNotFoundException(name);
      if (!name.startsWith("Loading$")) return super.loadClass(name, resolve);
      Class<?> known = findLoadedClass(name);
      if (known != null) return known;
      defined.add(name);
      return define(name, bytesOf(name));
    }

    Class<?> define(String name, byte[] bytes) { return defineClass(name, bytes, 0, bytes.length); }
  }

  static byte[] bytesOf(String name) {
    try (InputStream in = Loading.class.getResourceAsStream(name + ".class")) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void show(Callable<?> action) {
    try {
      System.out.println(action.call());
    } catch (Throwable e) {
      System.out.println(e.toString().replaceAll("@[0-9a-f]+", "@") + " <- " + e.getCause());
    }
  }

  static Object run(ClassLoader loader) throws Exception {
    return ((Callable<?>) loader.loadClass("Loading$Plugin").getConstructor().newInstance()).call();
  }

  public static void main(String[] args) throws Exception {
    Isolated loader = new Isolated("");
    Class<?> plugin = Class.forName("Loading$Plugin", false, loader);
    show(() -> (plugin == Plugin.class) + " " + loader.defined + plugin.getModule().isNamed());
    show(() -> plugin.getField("part").getType().getClassLoader().getName() + loader.defined);
    show(() -> run(loader));
    show(() -> Class.forName("[[LLoading$Child;", true, loader).getComponentType().getComponentType().getSuperclass());
    show(() -> (Part) loader.loadClass("Loading$Part").getConstructor().newInstance());
    show(() -> run(new Isolated("Loading$Part")));
    show(() -> new Isolated("Loading$Part").loadClass("Loading$Child"));
    show(() -> new Isolated("Loading$Part").loadClass("Loading$Plugin").getFields());
    show(() -> loader.define("Loading$Part", bytesOf("Loading$Part")));
    show(() -> loader.define("Other", bytesOf("Loading$Part")));
    show(() -> loader.define("java.lang.Mine", new byte[0]));
    show(() -> new Isolated("").define(null, bytesOf("Loading$Part")));
    for (String name : List.of("no.Such", "java/lang/String", "[Lno.Such;", "int", "", "[I", "[V", "[", "java.sql.Date")) {
      show(() -> Class.forName(name));
    }
    show(() -> Class.forName("Loading", false, null));
    show(() -> ClassLoader.getSystemClassLoader().loadClass("[I"));
    show(() -> ClassLoader.getPlatformClassLoader().loadClass("java.util.List"));
    show(() -> ClassLoader.getPlatformClassLoader().loadClass("Loading"));
    show(() -> Object.class.getResource("Object.class") + " " + ClassLoader.getSystemResource("java/util/List.class"));
    show(() -> Object.class.getResourceAsStream("uniName.dat") + " " + Loading.class.getResource("missing"));
  }
}
