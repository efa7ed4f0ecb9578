import java.util.List;

/** What the launcher runs once, so that the host archives the classes that most programs need. */
public class Rehearsal {
  record Word(String text) {}

  public static void main(String[] args) {
    List<Word> words = List.of("one", "two").stream().map(Word::new).toList();
    System.gc();
    try {
      System.out.println(words + " " + words.get(words.size()));
    } catch (IndexOutOfBoundsException e) {
      e.printStackTrace();
    }
  }
}
