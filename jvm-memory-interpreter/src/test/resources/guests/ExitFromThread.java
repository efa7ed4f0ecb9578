public class ExitFromThread {
  public static void main(String[] args) throws Exception {
    Runtime runtime = Runtime.getRuntime();
    runtime.addShutdownHook(new Thread(() -> {
      System.out.println("hook");
      runtime.halt(7);
    }));
    new Thread(() -> {
      try {
        System.exit(3);
      } finally {
        System.out.println("never");
      }
    }).start();
    Thread.currentThread().join();
  }
}
