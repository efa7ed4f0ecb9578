import java.time.Duration;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;

public class VirtualThreads_21 {
  public static void main(String[] args) throws Exception {
    Thread first = Thread.ofVirtual().name("v", 1).unstarted(() -> {
      Thread self = Thread.currentThread();
      System.out.println(self.getName() + " " + self.isVirtual() + " " + self.isDaemon());
      try {
        Thread.sleep(Duration.ofHours(1));
      } catch (InterruptedException e) {
        System.out.println("interrupted");
      }
    });
    System.out.println(first.getState());
    first.start();
    while (first.getState() != Thread.State.TIMED_WAITING) {}
    first.interrupt();
    first.join();
    System.out.println(first.getState());
    AtomicInteger sum = new AtomicInteger();
    try (ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < 2000; i++) {
        int n = i;
        pool.submit(() -> {
          Thread.sleep(5);
          return sum.addAndGet(n);
        });
      }
    }
    System.out.println(sum);
  }
}
