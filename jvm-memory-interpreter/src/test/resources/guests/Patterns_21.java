import java.util.*;

public class Patterns_21 {
  sealed interface Shape permits Circle, Box, Dot, Kind {}
  record Circle(double radius) implements Shape {}
  record Box(Shape inside, int depth) implements Shape {}
  record Dot() implements Shape {}
  enum Kind implements Shape { FLAT, ODD { @Override public String toString() { return "odd"; } }, LAST }
  record Broken(int value) { public int value() { throw new IllegalStateException("accessor"); } }

  static String shape(Shape shape) {
    return switch (shape) {
      case null -> "null";
      case Circle(double r) when r > 1 -> "big " + r;
      case Circle c -> "small " + c;
      case Box(Box(var inner, int d), int e) -> "two " + shape(inner) + (d + e);
      case Box(Kind k, var d) when k == Kind.FLAT -> "flat box";
      case Box b -> "box " + shape(b.inside());
      case Kind.FLAT -> "flat";
      case Kind.ODD -> "strange";
      case Kind k -> "kind " + k;
      case Dot() -> "dot";
    };
  }

  static String any(Object value) {
    return switch (value) {
      case Integer i when i < 0 -> "negative";
      case Number n -> "number " + n;
      case int[] ints -> "ints " + ints.length;
      case CharSequence[] texts -> "texts";
      case List<?> list when list.isEmpty() -> "empty";
      case Kind.LAST -> "last";
      case Broken(int v) -> "broken";
      default -> "other";
    };
  }

  static String constants(String s, Integer i, Character c, Kind k) {
    return switch (s) { case "a", "b" -> "ab"; case String t when t.isEmpty() -> "none"; default -> "s"; }
        + switch (i) { case 1, 1000 -> "one"; case Integer n when n > 5 -> "many"; case Integer n -> "few"; }
        + switch (c) { case 'x' -> "ex"; case Character d when d > 'x' -> "late"; default -> "c"; }
        + switch (k) { case ODD -> "o"; case Kind e when e.ordinal() == 0 -> "first"; case null, default -> "k"; };
  }

  public static void main(String[] args) {
    for (Shape s : Arrays.asList(null, new Circle(2), new Circle(1), new Box(new Box(new Dot(), 1), 2),
        new Box(Kind.FLAT, 0), new Box(Kind.ODD, 0), new Box(null, 0), Kind.FLAT, Kind.LAST)) {
      System.out.println(shape(s));
    }
    for (Object o : Arrays.asList(-1, 1, 2.5, new int[2], new String[0], List.of(), List.of(1), Kind.LAST, Kind.ODD, new Broken(1), null)) {
      try {
        System.out.println(any(o));
      } catch (RuntimeException e) {
        e.printStackTrace(System.out);
      }
    }
    System.out.println(constants("b", 1000, 'x', Kind.ODD));
    System.out.println(constants("", 6, 'y', Kind.FLAT));
    System.out.println(constants("q", 2, 'a', null));
  }
}
