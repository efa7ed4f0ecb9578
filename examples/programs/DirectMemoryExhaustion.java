// A direct buffer's bytes lie outside the heap. They are freed when its small object is collected.
//
//   ./jvm-memory run -XX:MaxDirectMemorySize=4m examples/programs/DirectMemoryExhaustion.java
//
// Prints:
//   java.lang.OutOfMemoryError after 4 buffers that are kept
//   20 buffers that are dropped fit one after another
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

public class DirectMemoryExhaustion {
  public static void main(String[] args) {
    List<ByteBuffer> kept = new ArrayList<>();
    try {
      while (true) {
        kept.add(ByteBuffer.allocateDirect(1 << 20));
      }
    } catch (OutOfMemoryError e) {
      String error = e.getClass().getName();
      System.out.println(error + " after " + kept.size() + " buffers that are kept");
      kept.clear();
    }
    for (int i = 0; i < 20; i++) {
      ByteBuffer.allocateDirect(1 << 20);
    }
    System.out.println("20 buffers that are dropped fit one after another");
  }
}
