public class ScopedValues_25 {
  static final ScopedValue<String> USER = ScopedValue.newInstance();

  public static void main(String[] args) throws Exception {
    ScopedValue.where(USER, "outer").run(() -> {
      System.out.println(ScopedValue.where(USER, "inner").call(USER::get) + " " + USER.get());
      try {
        ScopedValue.where(USER, "failing").run(() -> { throw new IllegalStateException(USER.get()); });
      } catch (IllegalStateException e) {
        System.out.println(e.getMessage() + " " + USER.get());
      }
    });
    System.out.println(USER.isBound());
  }
}
