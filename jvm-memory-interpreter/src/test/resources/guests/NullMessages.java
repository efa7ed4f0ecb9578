import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;

/** The messages of NullPointerExceptions, for each instruction that throws one and each origin. */
public class NullMessages {
  interface Action { void run() throws Throwable; }
  static class Own extends NullPointerException {}
  class Inner {}

  static NullMessages shared;
  static int[][] table = new int[3][];
  static int position = 1;
  NullMessages next;
  NullMessages[] many;
  int number = 1;
  long wide;
  String text;

  static void show(Action action) {
    try {
      action.run();
      System.out.println("no exception");
    } catch (Throwable e) {
      System.out.println(e);
    }
  }

  static <T> T none() { return null; }
  static int one() { return 1; }
  NullMessages get(long a, String[] b, StringBuilder c, Object[][] d, Map.Entry<?, ?> e, Integer f) { return null; }
  private void secret() {}

  static void parameter(long a, double b, String c) { c.length(); }
  void instanceParameter(int a, long b, int[] c) { c[a]++; }
  static void overwritten(String a) { a = null; a.length(); }
  static void overwrittenInBranch(String a, boolean b) { if (b) a = null; a.length(); }
  static void overwrittenInElse(String a, boolean b) { if (b) position = 1; else a = null; a.length(); }
  static void overwrittenLater(String a) { for (int i = 0; i < 2; i++) { a.length(); a = null; } }
  static void inHandler(String a) { a = null; try { throw new Error(); } catch (Error e) { a.length(); } }
  static void incremented(int i, int[][] a) { i++; a[i][0] = 1; }
  static void afterSwitch(int i, String a) { switch (i) { case 1: i = 4; break; case 2: case 3: return; default: i = 2; } a.trim(); }
  static void afterLookup(int i, String a) { switch (i) { case 1: a.trim(); break; case 1000: return; default: a.strip(); } }
  void ofThis() { next.next.number = 2; }

  public static void main(String[] args) {
    NullMessages self = new NullMessages();
    NullMessages loop = new NullMessages();
    loop.next = loop;
    loop.many = new NullMessages[] {loop, null};

    show(() -> { int[] a = null; position = a[0]; });
    show(() -> { long[] a = null; self.wide = a[0]; });
    show(() -> { float[] a = null; float x = a[0]; });
    show(() -> { double[] a = null; double x = a[0]; });
    show(() -> { byte[] a = null; int x = a[0]; });
    show(() -> { boolean[] a = null; boolean x = a[0]; });
    show(() -> { char[] a = null; int x = a[0]; });
    show(() -> { short[] a = null; int x = a[0]; });
    show(() -> { Object[] a = null; Object x = a[0]; });
    show(() -> { int[] a = null; a[0] = 1; });
    show(() -> { long[] a = null; a[0] = (self.wide << 2) + (long) 1.5f; });
    show(() -> { double[] a = null; a[0] += 1; });
    show(() -> { float[] a = null; a[0] = -position; });
    show(() -> { boolean[] a = null; a[0] = self.wide > 1; });
    show(() -> { char[] a = null; a[0] = 'x'; });
    show(() -> { short[] a = null; a[0] = 1; });
    show(() -> { String[] a = null; a[0] = "x" + position; });
    show(() -> { int[] a = null; position = a.length; });
    show(() -> { for (int x : table[0]) {} });
    show(() -> { Error e = null; throw e; });
    show(() -> { throw null; });
    show(() -> { synchronized (shared) { position++; } });
    show(() -> position = shared.number);
    show(() -> shared.wide = 1);
    show(() -> self.wide = self.next.wide = 2);
    show(() -> self.next.wide++);
    show(() -> self.text.length());
    show(() -> self.next.secret());
    show(() -> self.next.get(1, null, null, null, null, null));
    show(() -> self.get(1, null, null, null, null, null).hashCode());
    show(() -> self.get(1, null, null, null, null, null).next = null);
    show(() -> NullMessages.<String>none().length());
    show(() -> NullMessages.<StringBuilder>none().append("x"));
    show(() -> NullMessages.<List<String>>none().add("x"));
    show(() -> NullMessages.<int[]>none().clone());
    show(() -> NullMessages.<String[]>none().clone());
    show(() -> Objects.requireNonNull(self).next.next = null);
    show(() -> { int x = Map.<String, Integer>of().get("x"); });
    show(() -> { Long boxed = null; long x = boxed; });
    show(() -> { String s = null; switch (s) { case "a": break; default: } });
    show(() -> { Thread.State s = null; switch (s) { case NEW: break; default: } });
    show(() -> ((String) null).length());
    show(() -> (position > 0 ? self.text : loop.text).length());
    show(() -> (position > 0 ? self : loop).text.length());
    show(() -> new NullMessages().text.length());
    show(() -> (new int[2][])[1][0] = 1);
    show(() -> (new int[2][2][])[1][0][1] = 1);
    show(() -> table[position][0] = 1);
    show(() -> table[position + 1][0] = 1);
    show(() -> table[one()][0] = 1);
    show(() -> table[self.number][0] = 1);
    show(() -> { int[] i = {2}; table[i[0]][0] = 1; });
    show(() -> { byte[] i = {2}; table[i[0]][0] = 1; });
    show(() -> { int[][] a = new int[40000][]; a[100][0] = 1; });
    show(() -> { int[][] a = new int[40000][]; a[1000][0] = 1; });
    show(() -> { int[][] a = new int[40000][]; a[39000][0] = 1; });
    show(() -> loop.next.next.next.text.length());
    show(() -> loop.next.next.next.next.text.length());
    show(() -> loop.next.next.next.next.next.next.text.length());
    show(() -> loop.many[0].many[0].many[1].number++);
    show(() -> loop.many[0].many[0].next.many[loop.next.next.next.next.number].number++);
    show(() -> { Object[][][][][][][] a = new Object[1][1][1][1][1][1][]; a[0][0][0][0][0][0][0] = a; });
    show(() -> parameter(1, 2, null));
    show(() -> self.instanceParameter(1, 2, null));
    show(() -> overwritten("x"));
    show(() -> overwrittenInBranch("x", true));
    show(() -> overwrittenInElse("x", false));
    show(() -> overwrittenLater("x"));
    show(() -> inHandler("x"));
    show(() -> incremented(0, table));
    show(() -> afterSwitch(1, null));
    show(() -> afterLookup(7, null));
    show(self::ofThis);
    show(() -> new String((char[]) null));
    show(() -> "a".concat(null));

    // These have no such message.
    show(() -> { throw new NullPointerException(); });
    show(() -> { throw new NullPointerException("own"); });
    show(() -> { throw new Own(); });
    show(() -> { Supplier<Throwable> maker = NullPointerException::new; throw maker.get(); });
    show(() -> { Function<String, Integer> length = String::length; length.apply(null); });
    show(() -> shared.new Inner());
    show(() -> System.arraycopy(null, 0, table, 0, 1));

    show(() -> { try { self.text.length(); } catch (NullPointerException e) { throw e.fillInStackTrace(); } });
    self.ofThis();
  }
}
