import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;

/** Classes, their members, and access to those. */
public class Reflecting {
  enum Color { RED, GREEN { @Override public String toString() { return "green"; } }, BLUE }

  sealed interface Shape permits Circle, Box {}

  record Circle(double radius) implements Shape {}

  record Box<T extends Comparable<T>>(List<T> items, int[] sizes) implements Shape {}

  interface Greeter { default String greet(String name) { return "hello " + name; } }

  protected abstract static class Base<K> implements Greeter, Serializable {
    public long inherited = 7;
    abstract K key() throws IOException;
  }

  static final class Thing extends Base<String> {
    static int count = 3;
    static final String CONSTANT = "c";
    private final int fixed;
    byte small = -2; char letter = 'x'; float ratio = 1.5f; boolean flag; double wide;
    Map<String, ? extends List<int[]>> generic;

    Thing() { this(1); }
    private Thing(int fixed) { this.fixed = fixed; if (fixed < 0) throw new IllegalStateException("negative"); }
    @Override String key() { return "key" + fixed; }
    static double sum(byte b, short s, char c, int i, long l, float f, double d) { return b + s + c + i + l + f + d; }
    private void fail(String... why) throws IOException { throw new IOException(why[0]); }
    void cast(Object o) { System.out.println((String) o); }
  }

  class Inner {}

  static class Broken { static int value = Integer.parseInt("x"); static void run() {} }

  interface Action { void run() throws Exception; }

  static void show(Callable<?> action) {
    try {
      System.out.println(action.call());
    } catch (NullPointerException e) {
      System.out.println("NullPointerException");
    } catch (Throwable e) {
      // What a method handle has to say of a wrong argument is the JDK's own business.
      boolean fromHandle = e instanceof IllegalArgumentException && e.getCause() != null;
      System.out.println(fromHandle ? e.getClass() + " <- " + e.getCause().getClass() : e + " <- " + e.getCause());
    }
  }

  static void attempt(Action action) { show(() -> { action.run(); return "done"; }); }

  static <T> void sorted(T[] values, java.util.function.Function<T, String> text) {
    TreeSet<String> lines = new TreeSet<>();
    for (T value : values) lines.add(text.apply(value));
    lines.forEach(System.out::println);
  }

  public static void main(String[] args) throws Exception {
    classes();
    members();
    fields();
    calls();
    arrays();
    enums();
  }

  static void classes() {
    class Local {}
    for (Class<?> c : List.of(Reflecting.class, Color.class, Color.GREEN.getClass(), Shape.class, Box.class, Base.class,
        Base[][].class, Inner.class, Local.class, new Object() {}.getClass(), int.class, void.class, int[].class, Map.Entry.class)) {
      System.out.println(c.toGenericString() + "|" + c.getModifiers() + "|" + c.getSimpleName() + "|" + c.getCanonicalName()
          + "|" + c.getDeclaringClass() + "|" + c.getEnclosingClass() + "|" + c.getEnclosingMethod() + "|" + c.getNestHost()
          + "|" + c.isEnum() + c.isRecord() + c.isSealed() + c.isAnonymousClass() + c.isLocalClass() + c.isMemberClass()
          + "|" + c.getGenericSuperclass() + Arrays.toString(c.getGenericInterfaces()) + c.getPackage() + c.getModule().getName()
          + "|" + c.getDeclaredConstructors().length + c.getFields().length + c.descriptorString());
    }
    sorted(Reflecting.class.getDeclaredClasses(), Class::getName);
    sorted(Shape.class.getNestMembers(), Class::getName);
    System.out.println(Arrays.toString(Shape.class.getPermittedSubclasses()) + Thing.class.isNestmateOf(Box.class));
    Runnable lambda = () -> {};
    System.out.println(lambda.getClass().isSynthetic() + " " + lambda.getClass().getCanonicalName());
    Module base = String.class.getModule();
    System.out.println(base + " " + base.isExported("java.util") + base.isExported("sun.nio.ch") + base.isOpen("java.util")
        + base.getPackages().contains("java.time") + base.getDescriptor().name());
    System.out.println(Reflecting.class.getClassLoader().getName() + Reflecting.class.getClassLoader().getParent().getName());
  }

  static void members() throws Exception {
    for (Field f : Thing.class.getDeclaredFields()) System.out.println(f.toGenericString());
    sorted(Thing.class.getDeclaredMethods(), m -> m.toGenericString() + m.isBridge() + m.isVarArgs());
    sorted(Thing.class.getMethods(), Method::toString);
    sorted(Thing.class.getDeclaredConstructors(), Constructor::toString);
    for (RecordComponent c : Box.class.getRecordComponents()) System.out.println(c + " " + c.getGenericType() + c.getAccessor());
    System.out.println(Arrays.toString(Circle.class.getDeclaredConstructors()[0].getParameters()));
    show(() -> Thing.class.getMethod("key"));
    show(() -> Thing.class.getDeclaredField("missing"));
  }

  static void fields() throws Exception {
    Thing thing = new Thing();
    for (String name : List.of("count", "CONSTANT", "fixed", "small", "letter", "ratio", "flag", "wide", "generic")) {
      Field f = Thing.class.getDeclaredField(name);
      show(() -> f.get(thing));
      show(() -> f.getInt(thing));
      show(() -> f.getDouble(thing));
      attempt(() -> f.set(thing, (short) 300));
      attempt(() -> f.setChar(thing, 'A'));
      attempt(() -> f.setLong(thing, 1L << 40));
      attempt(() -> f.setBoolean(thing, true));
      attempt(() -> f.set(thing, null));
      show(() -> f.get("other"));
      attempt(() -> f.set("other", 1));
      show(() -> f.get(null));
      f.setAccessible(true);
      attempt(() -> f.set(thing, 9));
      show(() -> f.get(thing));
    }
    Field radius = Circle.class.getDeclaredField("radius");
    radius.setAccessible(true);
    attempt(() -> radius.set(new Circle(1), 2.0));
    Field value = String.class.getDeclaredField("value");
    show(() -> value.get(""));
    System.out.println(value.trySetAccessible());
    show(() -> Outsider.class.getDeclaredField("secret").get(null));
  }

  static void calls() throws Exception {
    Thing thing = new Thing();
    Method sum = Thing.class.getDeclaredMethod("sum", byte.class, short.class, char.class, int.class, long.class, float.class, double.class);
    Method fail = Thing.class.getDeclaredMethod("fail", String[].class);
    Method key = Base.class.getDeclaredMethod("key");
    try {
      fail.invoke(thing, (Object) new String[] {"traced"});
    } catch (InvocationTargetException e) {
      e.printStackTrace(System.out);
    }
    try {
      Thing.class.getDeclaredConstructor(int.class).newInstance(-1);
    } catch (InvocationTargetException e) {
      e.printStackTrace(System.out);
    }
    show(() -> sum.invoke(null, (byte) 1, (byte) 2, 'a', 'b', 5, 6L, 7.5f));
    show(() -> sum.invoke(null, 1, 2, 3, 4, 5, 6, 7));
    show(() -> sum.invoke(null, null, null, null, null, null, null, null));
    show(() -> sum.invoke(null, 1));
    show(() -> key.invoke(thing));
    show(() -> key.invoke("text"));
    show(() -> key.invoke(null));
    show(() -> fail.invoke(thing, "not an array"));
    show(() -> Thing.class.getDeclaredMethod("cast", Object.class).invoke(thing, 1));
    show(() -> Greeter.class.getMethod("greet", String.class).invoke(thing, "you"));
    show(() -> Object.class.getMethod("toString").invoke(List.of(1)));
    show(() -> Class.class.getMethod("forName", String.class).invoke(null, "Outsider"));
    show(() -> Thing.class.getDeclaredConstructor(int.class).newInstance('a').key());
    show(() -> Thing.class.getDeclaredConstructor(int.class).newInstance("a"));
    show(() -> Base.class.getDeclaredConstructor().newInstance());
    show(() -> Outsider.class.getDeclaredConstructor().newInstance());
    show(() -> Broken.class.getDeclaredMethod("run").invoke(null));
    int total = 0;
    Method max = Math.class.getMethod("max", int.class, int.class);
    for (int i = 0; i < 40; i++) total += (Integer) max.invoke(null, i, 20);
    System.out.println(total);
  }

  static void arrays() {
    for (Object array : new Object[] {new int[1], new char[1], new double[1], new boolean[1], new String[1], "none"}) {
      show(() -> Array.getLength(array));
      attempt(() -> Array.set(array, 0, 'a'));
      attempt(() -> Array.set(array, 0, null));
      attempt(() -> Array.setShort(array, 0, (short) 4));
      show(() -> Array.get(array, 0));
      show(() -> Array.getLong(array, 0));
      show(() -> Array.get(array, 1));
    }
    show(() -> Arrays.deepToString((Object[]) Array.newInstance(long[].class, 2, 1)));
    show(() -> Arrays.deepToString((Object[]) Array.newInstance(int.class, 2, 0, 3)));
    show(() -> Array.newInstance(int.class, 2, -1));
    show(() -> Array.newInstance(void.class, 1));
  }

  static void enums() {
    Map<Color, Integer> counts = new EnumMap<>(Color.class);
    for (Color c : EnumSet.complementOf(EnumSet.of(Color.RED))) counts.put(c, c.ordinal());
    System.out.println(counts + " " + Color.valueOf("BLUE"));
    show(() -> Color.valueOf("PINK"));
  }
}

class Outsider {
  private static int secret;

  private Outsider() {}
}
