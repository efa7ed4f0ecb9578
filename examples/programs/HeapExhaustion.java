// The heap runs out when the live objects fill it. Dropping them makes room again.
//
//   ./jvm-memory run -Xmx8m examples/programs/HeapExhaustion.java
//
// Prints:
//   java.lang.OutOfMemoryError: Java heap space
//   then there is room for 1048576 bytes
import java.util.ArrayList;
import java.util.List;

public class HeapExhaustion {
  public static void main(String[] args) {
    List<byte[]> kept = new ArrayList<>();
    try {
      while (true) {
        kept.add(new byte[64 * 1024]);
      }
    } catch (OutOfMemoryError e) {
      kept.clear();
      System.out.println(e);
    }
    System.out.println("then there is room for " + new byte[1 << 20].length + " bytes");
  }
}
