import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** Annotations, proxies and serialization. */
public class Annotated {
  @Retention(RetentionPolicy.RUNTIME)
  @Inherited
  @interface Info {
    String name() default "none";
    long big() default 1L << 40;
    double[] weights() default {0.5};
    float ratio() default 2f;
    Class<?> type() default int[].class;
    Thread.State state() default Thread.State.NEW;
    Tag tag() default @Tag(0);
  }

  @Retention(RetentionPolicy.RUNTIME)
  @Repeatable(Tags.class)
  @Target({ElementType.TYPE_USE, ElementType.METHOD, ElementType.PARAMETER, ElementType.RECORD_COMPONENT})
  @interface Tag { int value(); }

  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.TYPE_USE, ElementType.METHOD})
  @interface Tags { Tag[] value(); }

  @Info(name = "base", weights = {1, 2})
  static class Base {
    int notSerialized = 5;
    List<@Tag(1) String> names;

    @Tag(2) @Tag(3) @Deprecated void run(int plain, @Tag(4) String tagged) {}
  }

  static class Node extends Base implements Serializable {
    final String label;
    transient int cache = 9;
    Node next;
    Object payload;

    Node(String label) { this.label = label; }
  }

  record Point(@Tag(5) int x, String y, char z) implements Serializable {}

  public interface Calculator {
    long add(int a, long b);
    void fail() throws IOException;
    default long twice(int a) { return add(a, a); }
    double[] undeclared(char c, boolean z, float f);
  }

  public static void main(String[] args) throws Exception {
    Info info = Node.class.getAnnotation(Info.class);
    System.out.println(info.name() + info.big() + Arrays.toString(info.weights()) + info.ratio() + info.type() + info.state() + info.tag());
    Method run = Base.class.getDeclaredMethod("run", int.class, String.class);
    System.out.println(Arrays.toString(run.getAnnotationsByType(Tag.class)) + run.isAnnotationPresent(Deprecated.class));
    System.out.println(Arrays.deepToString(run.getParameterAnnotations()));
    System.out.println(Base.class.getDeclaredField("names").getAnnotatedType());
    System.out.println(Arrays.toString(Point.class.getRecordComponents()[0].getAnnotations()));
    System.out.println(Object.class.getMethod("hashCode").getAnnotations().length);
    proxies();
    serialization();
  }

  static void proxies() {
    InvocationHandler handler = (proxy, method, arguments) -> switch (method.getName()) {
      case "add" -> (Integer) arguments[0] + (Long) arguments[1];
      case "twice" -> InvocationHandler.invokeDefault(proxy, method, arguments);
      case "toString" -> "a proxy";
      case "hashCode" -> null;
      default -> throw new IOException(method + Arrays.toString(arguments));
    };
    Calculator calculator = (Calculator) Proxy.newProxyInstance(
        Annotated.class.getClassLoader(), new Class<?>[] {Calculator.class, Runnable.class}, handler);
    System.out.println(calculator + " " + calculator.twice(21) + Proxy.isProxyClass(calculator.getClass())
        + (Proxy.getInvocationHandler(calculator) == handler) + calculator.getClass().getSuperclass());
    try {
      calculator.fail();
    } catch (IOException e) {
      System.out.println(e);
    }
    try {
      calculator.undeclared('c', true, 1f);
    } catch (UndeclaredThrowableException e) {
      System.out.println(e.getCause());
    }
    try {
      calculator.hashCode();
    } catch (NullPointerException e) {
      System.out.println("no hash code");
    }
  }

  static void serialization() throws Exception {
    Node node = new Node("first");
    node.next = node;
    node.notSerialized = 6;
    node.payload = new ArrayList<>(List.of(new TreeMap<>(Map.of(1, 2.5)), Thread.State.NEW, new Point(1, "y", 'z')));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(node);
    }
    System.out.println(Base64.getEncoder().encodeToString(bytes.toByteArray()));
    Node copy = (Node) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    System.out.println(copy.label + copy.cache + copy.notSerialized + (copy.next == copy) + copy.payload);
  }
}
