// A list loses its tail, and a collection frees that. Add --report nodes.html to watch.
//
//   ./jvm-memory run -Xmx8m examples/programs/Nodes.java
//
// Prints:
//   the list starts at 5
public class Nodes {
  static class Node {
    int value;
    Node next;

    Node(int value, Node next) {
      this.value = value;
      this.next = next;
    }
  }

  static Node end = new Node(0, null);

  public static void main(String[] args) {
    System.gc();
    Node list = null;
    for (int i = 1; i <= 5; i++) {
      list = new Node(i, list);
    }
    list.next.next.next = end;
    System.out.println("the list starts at " + list.value);
    System.gc();
  }
}
