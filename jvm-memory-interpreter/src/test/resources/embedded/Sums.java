public class Sums {
  public static void main(String[] args) {
    int total = 0;
    for (int i = 1; i <= 3; i++) {
      total = add(total, i * 10);
    }
    System.out.println(total);
  }

  static int add(int a, int b) {
    return a + b;
  }
}
