package io.jvmmemory.impl.options;

import static io.jvmmemory.impl.options.Flags.KB;
import static io.jvmmemory.impl.options.Flags.MB;
import static io.jvmmemory.impl.options.Flags.refusal;
import static io.jvmmemory.impl.options.Flags.resolve;
import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Configuration;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErgonomicsTest {
  @ParameterizedTest
  @CsvSource({
    "'', 128, 128",
    "-Xmx33m, 34, 34",
    "-Xms0 -Xmx64m, 64, 64",
    "-Xms16m, 16, 128",
    "-Xms1g, 1024, 1024",
    "-Xmn200m, 206, 206",
    "-XX:MaxRAM=4g, 64, 1024",
    "-XX:MaxRAM=100m, 8, 50",
    "-XX:MaxRAM=300m, 8, 126",
    "-XX:MaxRAMPercentage=75.0, 8, 384",
    "-XX:MaxRAM=1g -XX:InitialRAMPercentage=50 -XX:MaxRAMPercentage=50, 512, 512",
    "-XX:MaxRAM=1g -XX:MaxRAMFraction=2 -XX:InitialRAMFraction=8, 128, 512",
    "-XX:MaxRAM=200m -XX:MinRAMFraction=4, 8, 50",
    "-XX:MaxRAM=1g -XX:MaxRAMPercentage=75 -XX:MaxRAMFraction=2, 16, 768",
    "-Xmx4096t, 4294967296, 4294967296"
  })
  void derivesHeapSizes(String flags, long initialMb, long maxMb) {
    Configuration configuration = resolve(flags);
    assertThat(configuration.options().get(JvmOptions.INITIAL_HEAP_SIZE)).isEqualTo(initialMb * MB);
    assertThat(configuration.options().get(JvmOptions.MAX_HEAP_SIZE)).isEqualTo(maxMb * MB);
    assertThat(configuration.geometry().reservedBytes()).isEqualTo(maxMb * MB);
  }

  @Test
  void derivedValuesDoNotCountAsGiven() {
    Options options = resolve("-Xmx64m").options();
    assertThat(options.isSet(JvmOptions.MAX_HEAP_SIZE)).isTrue();
    assertThat(options.isSet(JvmOptions.INITIAL_HEAP_SIZE)).isFalse();
  }

  @Test
  void saysWhatPercentagesApplyTo() {
    assertThat(resolve("-XX:MaxRAMPercentage=75").notices())
        .singleElement()
        .asString()
        .contains("512 MB", "MaxRAM");
    assertThat(resolve("-XX:MaxRAMPercentage=75 -XX:MaxRAM=1g").notices()).isEmpty();
    assertThat(resolve("-XX:MaxRAMPercentage=75 -Xms8m -Xmx8m").notices())
        .containsExactly("Ignored MaxRAMPercentage: it is overridden by -Xmx.");
  }

  @ParameterizedTest
  @CsvSource({
    "'', 1024",
    "-Xss0, 1024",
    "-Xss136k, 136",
    "-Xss139000, 136",
    "-XX:ThreadStackSize=256, 256",
    "-Xss2m -XX:ThreadStackSize=1k, 1024",
    "-Xss1g, 1048576"
  })
  void sizesStacks(String flags, long kilobytes) {
    assertThat(resolve(flags).options().get(JvmOptions.THREAD_STACK_SIZE))
        .isEqualTo(kilobytes * KB);
  }

  @ParameterizedTest
  @CsvSource({
    "-Xss135k, at least 136k",
    "-Xss1025m, at most -Xss1g",
    "-XX:ThreadStackSize=9223372036854775807, at most -Xss1g",
    "-Xmx9223372036854775807, Too large maximum heap",
    "-Xmn9223372036854775807, Too large maximum heap",
    "-Xmx99999999999t, Invalid maximum heap size",
    "-XX:MaxRAMFraction=0, MaxRAMFraction=0",
    "-XX:MaxRAM=0, Too small maximum heap",
    "-XX:MaxRAMPercentage=100.5, from 0.0 to 100.0"
  })
  void refusesSizesBeyondTheLimits(String flags, String reason) {
    assertThat(refusal(flags)).contains(reason);
  }
}
