package io.jvmmemory.impl.log;

/** What can stand in brackets before a line, in the order in which it does. */
public enum Decorator {
  TIME("t"),
  UTCTIME("utc"),
  UPTIME("u"),
  TIMEMILLIS("tm"),
  UPTIMEMILLIS("um"),
  TIMENANOS("tn"),
  UPTIMENANOS("un"),
  HOSTNAME("hn"),
  PID("p"),
  TID("ti"),
  LEVEL("l"),
  TAGS("tg");

  private final String abbreviation;

  Decorator(String abbreviation) {
    this.abbreviation = abbreviation;
  }

  public boolean isCalled(String word) {
    return word.equalsIgnoreCase(name()) || word.equalsIgnoreCase(abbreviation);
  }
}
