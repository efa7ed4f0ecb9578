package io.jvmmemory.interpreter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jvmmemory.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same program logs the same lines on the model and on JDK 17's Serial collector. */
class GcLogAgreesWithJavaTest {
  private static final Sources RECORDED = Sources.in("hotspot");

  /**
   * The real machine, the report on a full Metaspace, and ages that only the real JVM's own small
   * objects may have.
   */
  private static final Pattern NOT_COMPARED =
      Pattern.compile(
          "] (Version|CPUs|Memory|Large Page Support|NUMA Support|Pre-touch):"
              + "|] (CDS archive|Compressed class space mapped|Narrow klass)|freelist,oom]"
              + "|- age +\\d+: +\\d{1,6} bytes");

  /** What depends on time, on addresses or on start-up objects. Capacities are compared. */
  private static final Pattern VARYING =
      Pattern.compile(
          "[\\d.]+m?s\\b|0x\\p{XDigit}{16}|[ \\d]{3}%|[ \\d]{10} (?=bytes, +\\d+ total)|[ \\d]{10} total$"
              + "|\\d+[KM](?=[(-])|used \\d+K|(?<=(Metaspace:|committed)).*");

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"PromotionFailure", "PromotionGuarantee", "DynamicTenuring"})
  void logsTheSameLines(String name) throws IOException {
    assumeTrue(Runtime.version().feature() == 17);
    Output.ofJava(RECORDED.classes().toString(), name, flags(name, "real"));
    Output.ofModel(RECORDED.interpreter(name), Jvm.builder().flags(flags(name, "model")));
    assertThat(lines("model")).hasSizeGreaterThan(25).containsExactlyElementsOf(lines("real"));
  }

  @Tag("acceptance")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ArraySizeLimit",
        "ClassUnloading",
        "CyclicGarbage",
        "DirectBufferLimit",
        "HeapSpaceRecovery",
        "MaxTenuring",
        "MetaspaceExhaustion",
        "PrematurePromotion",
        "PretenureThreshold",
        "ReferenceStrengths"
      })
  void logsTheSameLinesForTheOtherPrograms(String name) throws IOException {
    logsTheSameLines(name);
  }

  private List<String> flags(String name, String file) throws IOException {
    List<String> flags = new ArrayList<>(RECORDED.flags(name));
    flags.add("-Xlog:gc*,gc+age=trace:file=\"" + directory.resolve(file) + "\":level,tags");
    return flags;
  }

  /** Takes back the padding that the lines which are not compared have caused. */
  private List<String> lines(String file) throws IOException {
    return Files.readAllLines(directory.resolve(file)).stream()
        .filter(line -> !NOT_COMPARED.matcher(line).find())
        .map(line -> line.replaceFirst("gc,start {4}]", "gc,start]"))
        .map(line -> line.replaceFirst("(\\[gc[a-z, ]{13}) +]", "$1]"))
        .map(line -> VARYING.matcher(line).replaceAll("#"))
        .toList();
  }
}
