package io.jvmmemory.behaviour;

import static java.lang.constant.ConstantDescs.CD_int;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.classes.ClassSource;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Class paths find what {@code java -cp} would. Each copy of a class has a field that says which it
 * is.
 */
class ClassSourcesTest extends RuntimeFixture {
  @TempDir Path directory;

  private static byte[] copy(String field) {
    return new TestClasses().add("p.A", a -> a.withField(field, CD_int, 0)).files.get("p.A");
  }

  private Path jar(String name, String manifest, Map<String, byte[]> entries) throws IOException {
    Path file = directory.resolve(name);
    byte[] text = ("Manifest-Version: 1.0\n" + manifest + "\n").getBytes(StandardCharsets.UTF_8);
    try (JarOutputStream jar =
        new JarOutputStream(
            Files.newOutputStream(file), new Manifest(new ByteArrayInputStream(text)))) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        jar.putNextEntry(new JarEntry(entry.getKey()));
        jar.write(entry.getValue());
      }
    }
    return file;
  }

  private String copyIn(ClassSource source) {
    return jvm.methodArea()
        .newLoader("test", jvm.methodArea().bootLoader(), source)
        .load("p.A")
        .declaredFields()
        .get(0)
        .name();
  }

  @Test
  void aMultiReleaseJarGivesTheNewestCopyThatFits() throws IOException {
    Map<String, byte[]> entries =
        Map.of(
            "p/A.class",
            copy("base"),
            "META-INF/versions/11/p/A.class",
            copy("eleven"),
            "META-INF/versions/999/p/A.class",
            copy("future"));
    assertThat(copyIn(ClassSource.jar(jar("multi.jar", "Multi-Release: true", entries))))
        .isEqualTo("eleven");
    assertThat(copyIn(ClassSource.jar(jar("plain.jar", "", entries)))).isEqualTo("base");
  }

  @Test
  void theFirstEntryWinsAndManifestsAndWildcardsAreFollowed() throws IOException {
    new TestClasses().add("p.A", a -> a.withField("loose", CD_int, 0)).writeTo(directory);
    jar("my lib.jar", "Class-Path: app.jar", Map.of("p/A.class", copy("library")));
    Path app = jar("app.jar", "Class-Path: absent.jar my%20lib.jar", Map.of());
    assertThat(copyIn(ClassSource.classPath(app + File.pathSeparator + directory)))
        .isEqualTo("library");
    assertThat(copyIn(ClassSource.classPath(directory + File.pathSeparator + app)))
        .isEqualTo("loose");
    assertThat(copyIn(ClassSource.classPath(directory + "/*"))).isEqualTo("library");
  }

  @Test
  void badEntriesAreNamed() throws IOException {
    Path text = Files.writeString(directory.resolve("text.jar"), "no jar");
    assertThatThrownBy(() -> ClassSource.classPath(text.toString()))
        .hasMessageContaining("text.jar cannot be read as a jar");
    assertThatThrownBy(() -> ClassSource.classPath(directory + "/absent"))
        .hasMessageContaining("absent does not exist");
    assertThatThrownBy(() -> ClassSource.directory(text)).hasMessageContaining("not a directory");
    assertThat(ClassSource.directory(directory).find("A\0")).isEmpty();
    assertThat(ClassSource.classPathEntries("a\0" + File.pathSeparator + directory))
        .containsOnlyKeys(directory);
  }
}
