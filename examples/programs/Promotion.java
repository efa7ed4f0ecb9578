// An object that survives enough young collections moves to the old generation, which those leave
// alone. So it stays when it is dropped, until a full collection.
//
//   ./jvm-memory run -Xmx20m -Xmn10m -XX:MaxTenuringThreshold=2 examples/programs/Promotion.java
//
// Prints:
//   dropped after 1 young collection(s): freed by the next
//   dropped after 2 young collection(s): freed by the next
//   dropped after 3 young collection(s): promoted
//   after a full collection: freed
import java.lang.ref.WeakReference;

public class Promotion {
  static Object held;
  static byte[] garbage;

  public static void main(String[] args) {
    System.gc();
    WeakReference<Object> watch = null;
    for (int age = 1; age <= 3; age++) {
      held = new Object();
      for (int i = 0; i < age; i++) {
        fillEden();
      }
      watch = new WeakReference<>(held);
      held = null;
      fillEden();
      String fate = watch.refersTo(null) ? "freed by the next" : "promoted";
      System.out.println("dropped after " + age + " young collection(s): " + fate);
    }
    System.gc();
    System.out.println("after a full collection: " + (watch.refersTo(null) ? "freed" : "alive"));
  }

  /** Allocates until a collection has cleared a weak reference to a new object. */
  static void fillEden() {
    WeakReference<Object> canary = new WeakReference<>(new Object());
    while (!canary.refersTo(null)) {
      garbage = new byte[16 * 1024];
    }
  }
}
