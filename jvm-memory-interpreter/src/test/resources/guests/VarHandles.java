import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.*;

public class VarHandles {
  static class Lazy {
    static int value = 5;

    static {
      System.out.println("Lazy initialized");
    }
  }

  static class Base {
    protected short small;
  }

  static class Cell extends Base {
    private int count;
    long wide;
    double real;
    float single;
    boolean flag;
    byte tiny;
    char letter;
    Object any;
    String text;
    Integer boxed;
    final int fixed = Integer.parseInt("3");
    static String shared = "a";
  }

  static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

  static VarHandle field(String name, Class<?> type) throws ReflectiveOperationException {
    return LOOKUP.findVarHandle(Cell.class, name, type);
  }

  static void show(Object... values) {
    System.out.println(Arrays.toString(values));
  }

  static void fails(Callable<?> action) {
    try {
      show("returned", action.call());
    } catch (Exception e) {
      show(e.getClass().getName());
    }
  }

  public static void main(String[] args) throws Exception {
    Cell c = new Cell();
    VarHandle count = field("count", int.class);
    count.set(c, 4);
    show(count.compareAndSet(c, 3, 9), count.compareAndSet(c, 4, -9), count.getAndAdd(c, 2));
    show((long) count.getVolatile(c), (double) count.getAcquire(c), count.getOpaque(c));
    show(count.compareAndExchange(c, -7, Integer.valueOf(12)), count.getAndBitwiseXor(c, 5), c.count);
    count.setRelease(c, 'x');
    show(count.varType(), count.coordinateTypes(), count.getAndSet(c, (byte) -1), c.count);

    VarHandle wide = field("wide", long.class);
    show(wide.getAndAdd(c, 1L << 40), wide.getAndBitwiseOr(c, 3), wide.getAndBitwiseAnd(c, ~1L), c.wide);
    VarHandle real = field("real", double.class);
    show(real.compareAndSet(c, -0.0, 1.0), real.getAndAdd(c, 1.5f), real.getAndAdd(c, 2), c.real);
    VarHandle single = field("single", float.class);
    single.set(c, Float.NaN);
    show(single.compareAndSet(c, Float.NaN, -2f), single.getAndAdd(c, .5f), single.compareAndSet(c, -1.5f, 1f));
    VarHandle flag = field("flag", boolean.class);
    show(flag.getAndBitwiseXor(c, true), flag.compareAndSet(c, true, false), c.flag);
    VarHandle tiny = field("tiny", byte.class);
    show(tiny.getAndAdd(c, (byte) 100), tiny.getAndAdd(c, (byte) 100), tiny.get(c));
    VarHandle letter = field("letter", char.class);
    show((int) letter.getAndAdd(c, '\uffff'), (int) letter.getAndAdd(c, 'b'), letter.get(c));
    show(field("small", short.class).getAndSet(c, (short) -300), c.small);
    VarHandle any = field("any", Object.class);
    any.set(c, 7);
    show(any.compareAndSet(c, 7, 1000L), any.compareAndSet(c, 1000L, null), (double) any.get(c));
    VarHandle shared = LOOKUP.findStaticVarHandle(Cell.class, "shared", String.class);
    show(shared.compareAndSet("a", "b"), shared.getAndSet("c"), Cell.shared);
    VarHandle lazy = LOOKUP.findStaticVarHandle(Lazy.class, "value", int.class);
    show("found");
    show(lazy.get());

    VarHandle strings = MethodHandles.arrayElementVarHandle(Object[].class);
    Object[] array = new String[2];
    show(strings.compareAndSet(array, 1, null, "x"), strings.getVolatile(array, 1));
    byte[] bytes = new byte[12];
    VarHandle big = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    VarHandle little = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    big.set(bytes, 3, 0x01f2030405060788L);
    show(Arrays.toString(bytes), little.get(bytes, 3), big.get(bytes, 4));

    fails(() -> big.get(bytes, 5));
    fails(() -> strings.getAndSet(array, 0, 1));
    fails(() -> strings.get(array, 2));
    fails(() -> count.get((Cell) null));
    fails(() -> count.get("not a cell"));
    fails(() -> count.get());
    fails(() -> count.getAndSet(c, 1L));
    fails(() -> (short) count.get(c));
    fails(() -> count.getAndSet(c, (Object) "text"));
    fails(() -> count.withInvokeExactBehavior().get(c));
    fails(() -> (int) count.withInvokeExactBehavior().get(c));
    fails(() -> field("text", String.class).getAndSet(c, (Object) 1));
    fails(() -> any.getAndAdd(c, 1));
    fails(() -> field("fixed", int.class).getAndSet(c, 1));
    fails(() -> field("fixed", int.class).isAccessModeSupported(VarHandle.AccessMode.SET));
    fails(() -> field("absent", int.class));
    fails(() -> field("count", long.class));
    fails(() -> field("shared", String.class));
    fails(() -> LOOKUP.findVarHandle(String.class, "hash", int.class));
    fails(() -> MethodHandles.publicLookup().findVarHandle(Cell.class, "wide", long.class));
    fails(() -> MethodHandles.privateLookupIn(String.class, LOOKUP));
    fails(() -> MethodHandles.privateLookupIn(Cell.class, LOOKUP).lookupClass());

    AtomicReference<String> reference = new AtomicReference<>("p");
    AtomicLongArray longs = new AtomicLongArray(3);
    AtomicStampedReference<String> stamped = new AtomicStampedReference<>("s", 1);
    show(reference.updateAndGet(s -> s + "q"), longs.addAndGet(2, 8), longs);
    show(new AtomicBoolean().getAndSet(true), stamped.attemptStamp("s", 2), stamped.getStamp());
  }
}
