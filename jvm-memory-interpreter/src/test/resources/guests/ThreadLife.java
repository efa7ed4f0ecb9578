import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

public class ThreadLife {
  interface Body { void run() throws Exception; }

  static volatile boolean go;

  static void show(Object... values) { System.out.println(Arrays.toString(values)); }

  /** HotSpot shows the hidden frames of another thread, and the model does not. */
  static void showStack(StackTraceElement[] frames) {
    for (StackTraceElement frame : frames) {
      if (!frame.getClassName().contains("$$Lambda") && !frame.getMethodName().equals("runWith")) {
        show(frame.getClassName(), frame.getMethodName(), frame.getLineNumber());
      }
    }
  }

  static void attempt(Body body) {
    try {
      body.run();
    } catch (Exception e) {
      show(e, Thread.currentThread().isInterrupted());
    }
  }

  static Thread start(Body body) {
    Thread thread = new Thread(() -> attempt(body));
    thread.start();
    return thread;
  }

  static Thread until(Thread thread, Thread.State state) {
    while (thread.getState() != state) {}
    return thread;
  }

  static void stop(Thread thread) throws InterruptedException {
    thread.interrupt();
    thread.join();
  }

  static void states() throws Exception {
    Object lock = new Object();
    Thread fresh = new Thread();
    show(fresh.getName(), fresh.getState(), fresh.isAlive(), fresh.getPriority(), fresh.getStackTrace().length);
    Thread sleeper = until(start(() -> Thread.sleep(100_000, 5)), Thread.State.TIMED_WAITING);
    showStack(sleeper.getStackTrace());
    sleeper.join(2);
    show(sleeper.isAlive());
    stop(sleeper);
    show(sleeper.getState(), sleeper.getThreadGroup(), sleeper.getStackTrace().length);
    attempt(sleeper::start);
    Thread waiter = until(start(() -> { synchronized (lock) { lock.wait(); } }), Thread.State.WAITING);
    showStack(Thread.getAllStackTraces().get(waiter));
    stop(waiter);
    waiter = until(start(() -> { synchronized (lock) { lock.wait(); } }), Thread.State.WAITING);
    synchronized (lock) {
      lock.notify();
      show(waiter.getState(), Thread.holdsLock(lock));
      until(start(() -> { synchronized (lock) {} }), Thread.State.BLOCKED);
      lock.wait(2);
    }
    Thread parked = until(start(() -> { while (!Thread.interrupted()) LockSupport.park(lock); }), Thread.State.WAITING);
    show(LockSupport.getBlocker(parked) == lock, Thread.holdsLock(lock));
    stop(parked);
    Thread spinner = start(() -> { while (!go) {} });
    Thread.yield();
    go = true;
    spinner.join();
    long before = System.nanoTime();
    Thread.sleep(3);
    show(System.nanoTime() - before >= 3_000_000);
    LockSupport.parkUntil(System.currentTimeMillis() + 2);
    attempt(lock::notify);
    attempt(() -> Thread.sleep(-1));
    Thread.currentThread().interrupt();
    attempt(() -> Thread.sleep(0));
    show((Object[]) Thread.currentThread().getStackTrace());
  }

  static void groups() throws Exception {
    ThreadGroup group = new ThreadGroup("workers") {
      @Override public void uncaughtException(Thread t, Throwable e) { show("group", t.getName(), e); }
    };
    group.setMaxPriority(3);
    Thread member = new Thread(group, () -> { attempt(() -> new CountDownLatch(1).await()); throw new Error("one"); }, "member");
    member.start();
    Thread[] found = new Thread[4];
    show(group, group.getParent().getName(), group.activeCount(), group.enumerate(found), found[0].getName(), member.getPriority());
    group.interrupt();
    member.join();
    Thread own = new Thread(() -> { throw new IllegalStateException("two"); }, "own");
    own.setUncaughtExceptionHandler((t, e) -> show("own", e));
    own.start();
    own.join();
    Thread none = new Thread(() -> { throw new IllegalStateException("three"); }, "none");
    none.start();
    none.join();
  }

  static void locals() throws Exception {
    ThreadLocal<Integer> local = ThreadLocal.withInitial(() -> 1);
    InheritableThreadLocal<String> inherited = new InheritableThreadLocal<>();
    local.set(2);
    inherited.set("parent");
    start(() -> { show(local.get(), inherited.get()); inherited.set("child"); }).join();
    show(local.get(), inherited.get());
  }

  static void walk() {
    StackWalker walker = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    show(walker.getCallerClass(), walker.walk(frames -> frames.map(Object::toString).toList()));
    walker.forEach(f -> show(f.getDeclaringClass(), f.getMethodName(), f.getDescriptor(), f.getMethodType(), f.getLineNumber(), f.getByteCodeIndex(), f.isNativeMethod()));
    attempt(() -> StackWalker.getInstance().getCallerClass());
    attempt(() -> StackWalker.getInstance().forEach(StackWalker.StackFrame::getDeclaringClass));
  }

  public static void main(String[] args) throws Exception {
    states();
    groups();
    locals();
    Runnable walk = ThreadLife::walk;
    walk.run();
    Thread daemon = new Thread(() -> { while (true) attempt(() -> Thread.sleep(1000)); });
    daemon.setDaemon(true);
    daemon.start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> show("hook")));
    Thread main = Thread.currentThread();
    start(() -> { main.join(); show("after main", main.getState()); });
  }
}
