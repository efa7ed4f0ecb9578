/** Many kinds of instruction in one small class, whose bytes a test then damages. */
public class Mutable extends Exception implements Comparable<Mutable> {
  static Object[] kept = new Object[8];
  Mutable next;
  long wide;
  int[] numbers = new int[4];

  @SuppressWarnings("unchecked")
  public static void main(String[] args) {
    Mutable head = null;
    double sum = 0;
    for (int i = 0; i < 12; i++) {
      Mutable node = new Mutable();
      node.next = head;
      node.wide = (long) i << 33;
      node.numbers[i % 4] += i;
      head = node;
      try {
        kept[i & 7] = pick(i, node);
      } catch (Mutable e) {
        sum += Math.sqrt(e.wide / 2.0);
      }
      synchronized (node) {
        sum += kept[0] instanceof Comparable ? ((Comparable<Object>) kept[0]).compareTo(node) : 0;
      }
    }
    System.arraycopy(kept, 0, kept, 1, 7);
    System.out.println((long) sum);
  }

  static Object pick(int i, Mutable node) throws Mutable {
    switch (i % 4) {
      case 0: return node;
      case 1: return new long[2][i];
      case 2: return "text".substring(1).intern();
      default: throw node;
    }
  }

  @Override
  public int compareTo(Mutable other) {
    return Long.compare(wide, other.wide);
  }
}
