import java.io.Serializable;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Lambdas, method references, concatenation and records. */
public class CallSites extends AbstractList<String> {
  interface Marker {}
  interface Loose { Object get(); }
  interface Tight { String get(); }
  interface Both extends Loose, Tight {}
  interface Generic<T> { T apply(T value); }
  interface Strings extends Generic<String> { String apply(String value); }
  interface Wide { double mix(long a, float b, char c, Byte d); }

  interface Greeter {
    String name();
    private String secret() { return "secret " + name(); }
    default Supplier<String> later() { return () -> secret() + "!"; }
    default Supplier<String> direct() { return this::secret; }
    static String kind() { return "greeter"; }
  }

  static class Lazy {
    static { System.out.println("Lazy initialized"); }
    static int get() { return 1; }
  }

  enum Suit { CLUB { @Override int rank() { return 9; } }, HEART; int rank() { return 1; } }

  record Empty() {}
  record All(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t, List<?> l) {}
  record Pair<A, B>(A first, B second) {}

  class Inner {
    private Inner(int n) { System.out.println("inner " + n + " of " + size()); }
  }

  @Override public String get(int index) { return "e" + index; }
  @Override public int size() { return 3; }
  @Override public String toString() { return "mine"; }

  static double mix(double a, double b, int c, long d) { return a + b + c + d; }
  static int count(Object... values) { return values.length; }
  static long twice(long value) { return 2 * value; }
  static Runnable plain() { return () -> {}; }

  static void show(Object... values) { System.out.println(Arrays.toString(values)); }

  static void fails(Runnable action) {
    try {
      action.run();
      show("no failure");
    } catch (RuntimeException e) {
      show(e.getClass().getName(), e.getStackTrace()[0].getMethodName());
    }
  }

  void instances() {
    Supplier<String> inherited = super::toString;
    BiConsumer<Integer, Integer> guarded = this::removeRange;
    IntFunction<Inner> inner = Inner::new;
    show(inherited.get(), ((Supplier<String>) this::toString).get());
    guarded.accept(1, 1);
    inner.apply(4);
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  static void lambdas() {
    long j = 1L << 40; double d = .25; char c = 'c'; boolean z = true; int[] cell = {0};
    Function<Integer, Supplier<String>> nested = n -> () -> "" + j + d + c + z + n + cell[0]++;
    show(nested.apply(1).get(), nested.apply(2).get(), plain() == plain());
    Runnable marked = (Runnable & Marker & Serializable) () -> show("marked");
    marked.run();
    show(marked instanceof Marker, marked instanceof Serializable, plain() instanceof Serializable);
    show(marked.getClass().isSynthetic(), marked.getClass().isHidden(), marked.toString().startsWith("CallSites$$Lambda"));
    Both both = () -> "both";
    Strings strings = s -> s + s;
    show(((Loose) both).get(), ((Tight) both).get(), ((Generic<String>) strings).apply("x"));
    Greeter greeter = () -> "g";
    show(greeter.later().get(), greeter.direct().get(), ((Supplier<String>) Greeter::kind).get());

    show(((Wide) CallSites::mix).mix(1, 2.5f, 'a', (byte) -3));
    show(((Function<Integer, Object>) CallSites::twice).apply(21), ((ToDoubleFunction<Character>) CallSites::twice).applyAsDouble('a'));
    show(((ToLongFunction<List<Integer>>) List::size).applyAsLong(List.of(1)), ((IntFunction<String>) Objects::toString).apply(5));
    show(((IntSupplier) List.of(7).iterator()::next).getAsInt(), ((LongSupplier) List.of(7).iterator()::next).getAsLong());
    show(((BiFunction<String, Integer, Integer>) CallSites::count).apply("a", 1), ((ToIntFunction<Suit>) Suit::rank).applyAsInt(Suit.CLUB));
    ((LongConsumer) CallSites::twice).accept(1);
    show(((IntFunction<int[][]>) int[][]::new).apply(2).length, ((UnaryOperator<int[]>) int[]::clone).apply(cell)[0]);
    show(((Function<String, StringBuilder>) StringBuilder::new).apply("ab").reverse(), ((BiFunction<Object, Object, Object>) Pair::new).apply(1, 'x'));
    show(((ToIntFunction<StringBuilder>) StringBuilder::length).applyAsInt(new StringBuilder("abc")), ((Function<Comparable<?>, String>) Comparable::toString).apply(3));
    IntSupplier lazy = Lazy::get;
    show("linked");
    show(lazy.getAsInt());
    new CallSites().instances();

    fails(() -> ((Function) (Function<String, Integer>) String::length).apply(1));
    fails(() -> ((Function<String, Integer>) String::length).apply(null));
    fails(() -> ((Function<Long, Long>) CallSites::twice).apply(null));
    fails(() -> { String none = null; Supplier<String> bound = none::trim; });
  }

  @SuppressWarnings("unchecked")
  static void serialization() throws Exception {
    long base = 1L << 35; String unit = "m";
    Object lambda = (IntFunction<String> & Serializable) n -> base + n + unit;
    java.lang.reflect.Method replace = lambda.getClass().getDeclaredMethod("writeReplace");
    replace.setAccessible(true);
    var form = (java.lang.invoke.SerializedLambda) replace.invoke(lambda);
    show(form.getImplClass(), form.getImplMethodSignature(), form.getCapturedArg(0));
    java.lang.reflect.Method resolve = CallSites.class.getDeclaredMethod("$deserializeLambda$", form.getClass());
    show(((IntFunction<String>) resolve.invoke(null, form)).apply(1));
  }

  static void concatenation() {
    Object none = null;
    Object liar = new Object() { @Override public String toString() { return null; } };
    byte b = -1; short s = 300; char c = '\u20ac'; float f = 1e10f; double d = -1e-5; long j = Long.MIN_VALUE;
    String text = "\u0001" + b + "\u0002" + s + c + f + ' ' + d + j + none + liar + Suit.HEART + (b < 0);
    text += 1.10f;
    text += '\ud83d';
    text += "\ude00";
    show(text.replace('\u0001', '1').replace('\u0002', '2'), (text + "") == text, "" + (f * 0 / 0) + -(d * 0) + 2e23 * (b + 2));
    Object bad = new Object() { @Override public String toString() { throw new IllegalStateException(); } };
    fails(() -> show("a" + bad));
  }

  static void records() {
    All all = new All(true, (byte) -2, 'c', (short) 4, 5, 6L << 33, Float.NaN, -0.0, null, List.of(1));
    All same = new All(true, (byte) -2, 'c', (short) 4, 5, 6L << 33, Float.NaN, -0.0, null, List.of(1));
    All other = new All(true, (byte) -2, 'c', (short) 4, 5, 6L << 33, Float.NaN, 0.0, null, List.of(1));
    show(all, all.hashCode(), all.equals(same), all.equals(other), all.equals(null), all.equals("x"));
    record Local(Pair<Empty, String> pair) {}
    show(new Empty().hashCode(), new Empty().equals(new Empty()), new Local(new Pair<>(new Empty(), "s")));
  }

  static void streams() {
    show(Stream.of("pear", "fig", "apple", "kiwi").sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.reverseOrder()))
        .collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.joining("+"))));
    show(IntStream.range(0, 4).boxed().flatMap(n -> Stream.iterate(n, k -> k + 1).limit(n)).distinct().toList());
    show(DoubleStream.of(1, 2.5).map(Math::sqrt).sum(), Optional.of("x").map(String::length).orElseThrow());
  }

  public static void main(String[] args) throws Exception {
    lambdas();
    serialization();
    concatenation();
    records();
    streams();
    Stream.of("1", "x").map(s -> s.trim()).mapToInt(Integer::parseInt).forEach(System.out::println);
  }
}
