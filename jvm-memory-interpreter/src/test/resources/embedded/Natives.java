public class Natives {
  static native int twice(int value);

  static native void missing();

  static int next(int value) {
    return 100 / value;
  }

  public static void main(String[] args) {
    System.out.println(twice(7));
    for (int value : new int[] {200, -1}) {
      try {
        twice(value);
      } catch (RuntimeException e) {
        System.out.println(e);
      }
    }
    try {
      missing();
    } catch (Throwable e) {
      System.out.println("caught");
    }
  }
}
