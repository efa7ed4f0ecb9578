/** Assertions by the flags, and by a loader's own rules. */
public class AssertionRules {
  static class Off { static void check() { assert false; } }
  static class On { static void check() { assert 1 > 2 : "on"; } }
  static class Later { static void check() { assert false; } }

  public static void main(String[] args) {
    System.out.println(String.class.desiredAssertionStatus());
    System.out.println(java.util.regex.Pattern.class.desiredAssertionStatus());
    System.out.println(java.util.concurrent.atomic.AtomicLong.class.desiredAssertionStatus());
    System.out.println(java.util.concurrent.locks.Lock.class.desiredAssertionStatus());
    Off.check();
    AssertionRules.class.getClassLoader().setClassAssertionStatus("AssertionRules$Later", false);
    Later.check();
    System.out.println(Off.class.desiredAssertionStatus());
    On.check();
  }
}
