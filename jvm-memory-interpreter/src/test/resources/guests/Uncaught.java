import java.util.List;

/** The trace of an uncaught exception has the JDK's frames, and none for a lambda's class. */
public class Uncaught {
  static class Broken {
    static int value = 1 / Integer.parseInt("0");
  }

  public static void main(String[] args) throws InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
    Thread worker = new Thread(() -> List.of(1).forEach(each -> List.of().get(each)), "worker");
    worker.start();
    worker.join();
    System.out.println(Broken.value);
  }
}
