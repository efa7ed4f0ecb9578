package io.jvmmemory.error;

/** The flags, options, layout or collector do not make a JVM that can run here. */
public final class ConfigurationException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception with a message that names the cause. */
  public ConfigurationException(String message) {
    super(message);
  }
}
