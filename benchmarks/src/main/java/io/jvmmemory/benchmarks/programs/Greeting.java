package io.jvmmemory.benchmarks.programs;

/** Nothing but start-up. */
public final class Greeting {
  private Greeting() {}

  public static void main(String[] args) {
    System.out.println("Hello, " + args[0]);
  }
}
