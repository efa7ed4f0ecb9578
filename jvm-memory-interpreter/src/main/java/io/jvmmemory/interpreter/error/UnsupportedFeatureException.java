package io.jvmmemory.interpreter.error;

/**
 * The guest needs a native method, a bootstrap method or a facility that the interpreter lacks. The
 * guest cannot catch this, so it never goes on to a wrong answer.
 */
public final class UnsupportedFeatureException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String feature;

  /** Names what is missing. The interpreter adds the guest's stack. */
  public UnsupportedFeatureException(String feature) {
    this(feature, "");
  }

  /** Names what is missing, with the stack of the thread that needs it. */
  public UnsupportedFeatureException(String feature, String guestStack) {
    super(("Not supported: " + feature + "\n" + guestStack).strip());
    this.feature = feature;
  }

  /** Returns what is missing, such as {@code native method java.net.Inet4Address.init()V}. */
  public String feature() {
    return feature;
  }
}
