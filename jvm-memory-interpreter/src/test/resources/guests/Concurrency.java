import static java.util.concurrent.TimeUnit.*;

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

public class Concurrency {
  interface Worker { void run(int id) throws Exception; }

  volatile int count;
  volatile long total;
  volatile String text = "";
  static int guarded;

  static void show(Object... values) { System.out.println(Arrays.toString(values)); }

  static void together(int threads, Worker worker) throws Exception {
    List<FutureTask<?>> tasks = new ArrayList<>();
    for (int i = 0; i < threads; i++) {
      int id = i;
      tasks.add(new FutureTask<>(() -> { worker.run(id); return null; }));
      new Thread(tasks.get(i)).start();
    }
    for (FutureTask<?> task : tasks) task.get();
  }

  static void attempt(Callable<?> action) {
    try {
      show(action.call());
    } catch (Exception e) {
      show(e.getClass(), e.getCause());
    }
  }

  static void atomics() throws Exception {
    AtomicInteger ints = new AtomicInteger();
    LongAdder adder = new LongAdder();
    DoubleAccumulator max = new DoubleAccumulator(Math::max, 0);
    AtomicReferenceArray<Integer> slots = new AtomicReferenceArray<>(new Integer[] {0, 0});
    Map<Integer, Integer> hash = new ConcurrentHashMap<>();
    NavigableMap<Integer, Integer> sorted = new ConcurrentSkipListMap<>();
    Deque<Integer> deque = new ConcurrentLinkedDeque<>();
    Set<Integer> copied = new CopyOnWriteArraySet<>();
    together(3, id -> {
      for (int i = 0; i < 300; i++) {
        ints.incrementAndGet();
        adder.add(i + ThreadLocalRandom.current().nextInt(1));
        max.accumulate(i * id);
        slots.accumulateAndGet(i % 2, 1, Integer::sum);
        hash.merge(i << 8, 1, Integer::sum);
        sorted.merge(i % 50, id, Integer::sum);
        deque.push(i);
        copied.add(i % 4);
      }
    });
    show(ints, adder, max, slots, hash.size(), new HashSet<>(hash.values()), sorted.headMap(3), deque.size(), copied.size());
  }

  static void updaters() throws Exception {
    var count = AtomicIntegerFieldUpdater.newUpdater(Concurrency.class, "count");
    var total = AtomicLongFieldUpdater.newUpdater(Concurrency.class, "total");
    var text = AtomicReferenceFieldUpdater.newUpdater(Concurrency.class, String.class, "text");
    Concurrency target = new Concurrency();
    together(3, id -> {
      count.addAndGet(target, id);
      total.addAndGet(target, 1L << 40);
      text.updateAndGet(target, s -> s + "x");
    });
    show(target.count, target.total, target.text);
  }

  static void locks() throws Exception {
    for (Lock lock : List.of(new ReentrantLock(true), new ReentrantReadWriteLock().writeLock(), new StampedLock().asWriteLock())) {
      together(3, id -> {
        for (int i = 0; i < 30; i++) {
          lock.lock();
          int seen = guarded;
          Thread.yield();
          guarded = seen + 1;
          lock.unlock();
        }
      });
      lock.lock();
      together(1, id -> show(guarded, lock.tryLock(2, MILLISECONDS)));
    }
    Lock lock = new ReentrantLock();
    Condition turn = lock.newCondition();
    StringBuilder order = new StringBuilder();
    CyclicBarrier barrier = new CyclicBarrier(4, () -> order.append('|'));
    Semaphore permits = new Semaphore(0);
    Phaser phaser = new Phaser(4);
    Exchanger<Integer> exchanger = new Exchanger<>();
    together(4, id -> {
      lock.lock();
      while (order.length() != 3 - id) turn.await();
      order.append(id);
      turn.signalAll();
      lock.unlock();
      barrier.await();
      phaser.arriveAndAwaitAdvance();
      permits.release(id < 2 ? exchanger.exchange(id) : id);
    });
    show(order, phaser.getPhase(), permits.tryAcquire(7, 2, MILLISECONDS), permits.drainPermits());
  }

  static void queues() throws Exception {
    for (BlockingQueue<Integer> queue : List.<BlockingQueue<Integer>>of(new ArrayBlockingQueue<>(2), new LinkedBlockingQueue<>(3),
        new LinkedBlockingDeque<>(1), new PriorityBlockingQueue<>(), new SynchronousQueue<>(), new LinkedTransferQueue<>())) {
      AtomicLong sum = new AtomicLong();
      together(4, id -> {
        for (int i = 0; i < 20; i++) {
          if (id % 2 == 0) queue.put(i); else sum.addAndGet(queue.take());
        }
      });
      show(sum, queue.poll(1, MILLISECONDS));
    }
  }

  static void executors() throws Exception {
    for (ExecutorService pool : List.of(Executors.newFixedThreadPool(3), Executors.newCachedThreadPool(),
        Executors.newSingleThreadExecutor(), Executors.newWorkStealingPool())) {
      int sum = 0;
      for (Future<Integer> f : pool.invokeAll(IntStream.range(0, 9).<Callable<Integer>>mapToObj(i -> () -> i * i).toList())) sum += f.get();
      pool.shutdown();
      show(sum, pool.awaitTermination(1, MINUTES));
    }
    ScheduledExecutorService timer = Executors.newScheduledThreadPool(2);
    CountDownLatch ticks = new CountDownLatch(5);
    timer.scheduleAtFixedRate(ticks::countDown, 1, 2, MILLISECONDS);
    attempt(() -> timer.schedule(() -> 1 / (guarded - guarded), 3, MILLISECONDS).get());
    attempt(() -> timer.schedule(() -> 1, 1, HOURS).get(2, MILLISECONDS));
    ticks.await();
    timer.shutdownNow();
    Timer old = new Timer();
    CompletableFuture<String> rung = new CompletableFuture<>();
    old.schedule(new TimerTask() { @Override public void run() { rung.complete(Thread.currentThread().getName()); } }, 3);
    show(rung.get());
    old.cancel();
  }

  static class Fibonacci extends RecursiveTask<Integer> {
    final int n;
    Fibonacci(int n) { this.n = n; }

    @Override protected Integer compute() {
      if (n < 2) return n;
      ForkJoinTask<Integer> left = new Fibonacci(n - 1).fork();
      return new Fibonacci(n - 2).compute() + left.join();
    }
  }

  static void forkJoin() throws Exception {
    show(new ForkJoinPool(3).invoke(new Fibonacci(12)), ForkJoinPool.commonPool().invoke(new Fibonacci(8)));
    show(LongStream.rangeClosed(1, 2000).parallel().filter(n -> n % 3 == 0).sum());
    show(IntStream.range(0, 200).boxed().parallel().collect(Collectors.groupingByConcurrent(n -> n % 3, Collectors.counting())));
    show(CompletableFuture.supplyAsync(() -> 6).thenCombineAsync(CompletableFuture.supplyAsync(() -> 7), (a, b) -> a * b).join());
    attempt(() -> CompletableFuture.runAsync(() -> { throw new IllegalStateException("async"); }).thenApply(v -> 1).get());
    attempt(() -> new CompletableFuture<>().orTimeout(2, MILLISECONDS).join());
    try {
      ForkJoinPool.commonPool().submit((Runnable) () -> { throw new ArithmeticException(); }).join();
    } catch (ArithmeticException e) {
      show(e.getClass());
    }
  }

  public static void main(String[] args) throws Exception {
    atomics();
    locks();
    queues();
    executors();
    forkJoin();
    updaters();
  }
}
