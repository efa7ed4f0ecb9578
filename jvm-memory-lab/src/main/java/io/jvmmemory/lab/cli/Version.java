package io.jvmmemory.lab.cli;

import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;
import picocli.CommandLine.IVersionProvider;

/** The text of {@code --version}. It names the JDK too, since programs run on its class library. */
final class Version implements IVersionProvider {
  /** Maven puts this into the jar. */
  private static final String BUILD = "/META-INF/maven/io.jvmmemory/jvm-memory-lab/pom.properties";

  @Override
  public String[] getVersion() throws IOException {
    Properties build = new Properties();
    try (InputStream file = Version.class.getResourceAsStream(BUILD)) {
      if (file != null) {
        build.load(file);
      }
    }
    String version = build.getProperty("version", "(not packaged)");
    return new String[] {"jvm-memory " + version + " on JDK " + Runtime.version()};
  }
}
