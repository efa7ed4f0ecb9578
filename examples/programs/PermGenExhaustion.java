// Up to JDK 6, interned strings lived in the permanent generation, and could fill it while the heap
// had room. Without the two flags this program fills the heap instead.
//
//   ./jvm-memory run -XX:Era=jdk6 -XX:MaxPermSize=8m examples/programs/PermGenExhaustion.java
//
// Prints:
//   java.lang.OutOfMemoryError: PermGen space
import java.util.ArrayList;
import java.util.List;

public class PermGenExhaustion {
  public static void main(String[] args) {
    String padding = "x".repeat(4096);
    List<String> kept = new ArrayList<>();
    try {
      while (true) {
        kept.add((padding + kept.size()).intern());
      }
    } catch (OutOfMemoryError e) {
      kept.clear();
      System.out.println(e);
    }
  }
}
