public class Spin {
  public static void main(String[] args) {
    while (true) {}
  }
}
