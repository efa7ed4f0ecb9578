package io.jvmmemory.classes;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;

/**
 * A file or directory that a {@link ClassSource} has beside its classes.
 *
 * @param location says where it is, as the URL of a class loader's resource does
 * @param contents reads it
 */
public record Resource(URI location, Contents contents) {
  /** The bytes of a resource. */
  @FunctionalInterface
  public interface Contents {
    /** Returns a new stream, which the caller closes. */
    InputStream open() throws IOException;
  }
}
