package io.jvmmemory.impl.options;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.jvmmemory.Configuration;
import io.jvmmemory.Jvm;
import io.jvmmemory.error.ConfigurationException;
import java.util.List;
import java.util.stream.Stream;

/** Shorthands for the tests of flags. */
final class Flags {
  static final long KB = 1L << 10;
  static final long MB = 1L << 20;

  private Flags() {}

  static Configuration resolve(String flags) {
    return Jvm.builder().flags(flags).configuration();
  }

  /** Returns the message with which these flags are refused. */
  static String refusal(String flags) {
    return assertThatExceptionOfType(ConfigurationException.class)
        .as(flags)
        .isThrownBy(() -> resolve(flags))
        .actual()
        .getMessage();
  }

  /** Returns the initial and maximum bytes of eden, one survivor space and old. */
  static List<Long> sizes(String flags) {
    return resolve(flags).geometry().spaces().stream()
        .filter(space -> !space.name().equals("survivor-1"))
        .flatMap(space -> Stream.of(space.initialBytes(), space.maxBytes()))
        .toList();
  }
}
