// Equal literals are one object. A string made at run time is another, until it is interned.
//
//   ./jvm-memory run examples/programs/Literals.java
//
// Prints:
//   two literals are one object: true
//   a built string is the literal: false
//   its intern() is the literal: true
public class Literals {
  public static void main(String[] args) {
    String literal = "heap";
    String built = new StringBuilder("he").append("ap").toString();
    System.out.println("two literals are one object: " + (literal == "heap"));
    System.out.println("a built string is the literal: " + (built == literal));
    System.out.println("its intern() is the literal: " + (built.intern() == literal));
  }
}
