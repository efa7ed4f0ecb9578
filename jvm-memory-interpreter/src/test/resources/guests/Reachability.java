import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;

/** Prints only what holds for any collector. */
public class Reachability {
  static final BlockingQueue<String> EVENTS = new LinkedBlockingQueue<>();
  static volatile Object saved;

  static class Phoenix {
    final int[] data = {42};

    @Override @SuppressWarnings({"deprecation", "removal"})
    protected void finalize() {
      saved = this;
      EVENTS.add("finalized by " + Thread.currentThread().getName());
      throw new IllegalStateException("ignored");
    }
  }

  static <T> T collectUntil(Callable<T> result) throws Exception {
    for (int i = 0; i < 200; i++) {
      System.gc();
      Thread.sleep(2);
      T value = result.call();
      if (value != null) return value;
    }
    throw new AssertionError("not collected");
  }

  public static void main(String[] args) throws Exception {
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    Object kept = new Object();
    Reference<Object> live = new WeakReference<>(kept, queue);
    Reference<Object> soft = new SoftReference<>(kept, queue);
    Reference<Object> weak = new WeakReference<>(new int[9], queue);
    System.out.println((collectUntil(queue::poll) == weak) + " " + weak.get() + " " + live.refersTo(kept) + " " + (soft.get() == kept));
    System.out.println(live.enqueue() + " " + live.enqueue() + " " + live.get() + " " + (queue.remove() == live) + " " + queue.remove(1));

    Reference<Object> phantom = new PhantomReference<>(new Phoenix(), queue);
    System.out.println(collectUntil(EVENTS::poll) + " " + ((Phoenix) saved).data[0] + " " + queue.poll() + " " + phantom.get());
    saved = null;
    System.out.println((collectUntil(queue::poll) == phantom) + " " + phantom.refersTo(null) + " " + EVENTS);

    Cleaner cleaner = Cleaner.create();
    Cleaner.Cleanable byHand = cleaner.register(kept, () -> System.out.println("by hand"));
    cleaner.register(new Object(), () -> EVENTS.add("cleaned by " + Thread.currentThread().getName()));
    System.out.println("" + collectUntil(EVENTS::poll));
    byHand.clean();
    byHand.clean();
    CountDownLatch begun = new CountDownLatch(1);
    FutureTask<String> slow = new FutureTask<>(() -> { begun.countDown(); Thread.sleep(20); return "a slow action ends"; });
    cleaner.register(new Object(), slow);
    collectUntil(() -> begun.getCount() == 0 ? begun : null);
    System.out.println(slow.get());

    Map<Object, Integer> map = new WeakHashMap<>();
    for (int i = 0; i < 100; i++) map.put(i == 50 ? kept : new Object(), i);
    System.out.println(collectUntil(() -> map.size() == 1 ? map.values() : null));

    Thread owner = new Thread(() -> {
      Object value = new Object();
      new ThreadLocal<>().set(value);
      cleaner.register(value, () -> EVENTS.add("thread's value freed"));
      cleaner.register(Thread.currentThread(), () -> EVENTS.add("thread's value freed"));
    });
    owner.start();
    owner.join();
    owner = null;
    System.out.println(collectUntil(() -> EVENTS.size() == 2 ? EVENTS : null));

    List<SoftReference<byte[]>> cache = new ArrayList<>();
    for (int i = 0; i < 200; i++) cache.add(new SoftReference<>(new byte[200_000]));
    System.out.println(cache.stream().anyMatch(entry -> entry.refersTo(null)));
    Reference.reachabilityFence(kept);
  }
}
