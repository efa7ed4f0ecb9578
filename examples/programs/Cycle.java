// Two objects that refer to each other are garbage once nothing else reaches them.
//
//   ./jvm-memory run --gc mark-sweep examples/programs/Cycle.java
//
// Prints:
//   while a local holds the cycle: alive
//   after that: collected
import java.lang.ref.WeakReference;

public class Cycle {
  Cycle other;

  public static void main(String[] args) {
    Cycle first = new Cycle();
    first.other = new Cycle();
    first.other.other = first;
    WeakReference<Cycle> watch = new WeakReference<>(first.other);

    System.out.println("while a local holds the cycle: " + fate(watch));
    first = null;
    System.out.println("after that: " + fate(watch));
  }

  static String fate(WeakReference<Cycle> watch) {
    System.gc();
    return watch.get() == null ? "collected" : "alive";
  }
}
