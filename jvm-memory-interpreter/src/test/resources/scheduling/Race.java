/** Three threads write their letters with no lock, and lose some of their increments. */
public class Race {
  static final StringBuffer ORDER = new StringBuffer();
  static int count;

  public static void main(String[] args) throws InterruptedException {
    Thread[] threads = new Thread[3];
    for (int i = 0; i < threads.length; i++) {
      char letter = (char) ('a' + i);
      threads[i] = new Thread(() -> {
        for (int n = 0; n < 30_000; n++) {
          count++;
          if (n % 1000 == 0) ORDER.append(letter);
        }
      }, "racer");
      threads[i].start();
    }
    for (Thread thread : threads) thread.join();
    System.out.println(ORDER + " " + count + " " + System.nanoTime());
  }
}
