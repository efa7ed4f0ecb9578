package io.jvmmemory.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@link AgreesWithJavaTest} has the same program without the names of its locals. */
@Tag("acceptance")
class NullMessagesTest {
  @Test
  void localsHaveTheirNames(@TempDir Path classes) throws IOException {
    String source = Path.of("src", "test", "resources", "guests", "NullMessages.java").toString();
    String path = classes.toString();
    ToolProvider.getSystemJavaCompiler()
        .run(null, null, null, "-g", "-proc:none", "-d", path, source);

    Output output =
        Output.ofModel(
            Interpreter.of(Program.ofClassPath(path, "NullMessages")),
            Jvm.builder().flags("-Xmx8m"));

    assertThat(output.out()).contains("\"self.text\" is null");
    assertThat(output).isEqualTo(Output.ofJava(path, "NullMessages", List.of()));
  }
}
