package io.jvmmemory.behaviour;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a test once with the name of each built-in collector that collects. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@ValueSource(
    strings = {
      "mark-sweep",
      "copying",
      "mark-compact",
      "generational",
      "garbage-first",
      "immix",
      "sticky-immix",
      "concurrent-mark-sweep",
      "reference-counting",
      "parallel"
    })
@interface OnEveryCollector {}
