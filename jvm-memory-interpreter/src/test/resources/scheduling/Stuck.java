import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Each argument names a way not to go on, or a daemon to start. */
public class Stuck {
  interface Body { void run() throws Exception; }

  static final CountDownLatch BOTH = new CountDownLatch(2);

  static void start(String name, boolean daemon, Body body) {
    Thread thread = new Thread(() -> {
      try {
        body.run();
      } catch (Exception e) {
        throw new AssertionError(e);
      }
    }, name);
    thread.setDaemon(daemon);
    thread.start();
  }

  static void take(Object first, Object second) throws InterruptedException {
    synchronized (first) {
      BOTH.countDown();
      BOTH.await();
      synchronized (second) {}
    }
  }

  static void lock(Lock first, Lock second) throws InterruptedException {
    first.lock();
    BOTH.countDown();
    BOTH.await();
    second.lock();
  }

  public static void main(String[] args) throws Exception {
    Lock a = new ReentrantLock();
    Lock b = new ReentrantLock();
    for (String argument : args) {
      switch (argument) {
        case "ticker" -> start("ticker", true, () -> { while (true) Thread.sleep(1000); });
        case "watchdog" -> start("watchdog", true, () -> { Thread.sleep(5000); System.exit(9); });
        case "sleep" -> Thread.sleep(Long.MAX_VALUE);
        case "monitors" -> {
          start("other", false, () -> take("b", "a"));
          take("a", "b");
        }
        case "locks" -> {
          start("other", false, () -> lock(b, a));
          lock(a, b);
        }
        default -> MethodHandles.lookup().findVirtual(String.class, "length", MethodType.methodType(int.class));
      }
    }
  }
}
