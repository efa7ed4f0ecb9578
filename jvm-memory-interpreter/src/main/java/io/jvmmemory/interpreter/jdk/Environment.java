package io.jvmmemory.interpreter.jdk;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** All that a guest is given from outside. */
public record Environment(
    MainClass mainClass,
    List<String> arguments,
    Map<String, String> properties,
    InputStream in,
    OutputStream out,
    OutputStream err) {}
