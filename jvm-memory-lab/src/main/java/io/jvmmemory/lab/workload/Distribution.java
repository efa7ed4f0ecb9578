package io.jvmmemory.lab.workload;

import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.options.JvmOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A distribution of bytes. It uses {@link StrictMath}, so that every host draws the same. */
final class Distribution {
  private static final String DECIMAL = "\\d+(?:\\.\\d+)?";
  private static final Pattern PART = Pattern.compile("(?:(" + DECIMAL + ")%)?(.*)");
  private static final Pattern CALL = Pattern.compile("([a-z]+)\\(([^,]+)(?:,([^,]+))?\\)");

  private final List<ToDoubleFunction<SplittableRandom>> parts = new ArrayList<>();
  private final double[] percentUpTo;

  /** Parses one part, or a mixture such as {@code 90% exponential(1k) + 10% forever}. */
  Distribution(String text) {
    String[] terms =
        text.toLowerCase(Locale.ROOT).replaceAll("(?<!\\w)\\s|\\s(?!\\w)", "").split("\\+", -1);
    percentUpTo = new double[terms.length];
    double total = 0;
    for (String term : terms) {
      Matcher part = PART.matcher(term);
      if (!part.matches()) {
        throw unknown(term);
      }
      total += part.group(1) == null ? 100 : Double.parseDouble(part.group(1));
      percentUpTo[parts.size()] = total;
      parts.add(sampler(part.group(2)));
    }
    if (Math.abs(total - 100) > 1e-6) {
      throw new IllegalArgumentException("the shares add up to " + total + "%, not 100%");
    }
  }

  static long bytes(String text) {
    try {
      return JvmOptions.MAX_HEAP_SIZE.parse(text);
    } catch (ConfigurationException e) {
      throw new IllegalArgumentException("'" + text + "' is not a size such as 48, 64k or 2m", e);
    }
  }

  double sample(SplittableRandom random) {
    double percent = 100 * random.nextDouble();
    int part = 0;
    while (part < parts.size() - 1 && percent >= percentUpTo[part]) {
      part++;
    }
    return parts.get(part).applyAsDouble(random);
  }

  private static ToDoubleFunction<SplittableRandom> sampler(String text) {
    if (text.equals("forever")) {
      return random -> Double.POSITIVE_INFINITY;
    }
    if (text.matches("\\d.*")) {
      double constant = (double) bytes(text);
      return random -> constant;
    }
    Matcher call = CALL.matcher(text);
    if (!call.matches() || (call.group(3) == null) != call.group(1).equals("exponential")) {
      throw unknown(text);
    }
    double first = (double) bytes(call.group(2));
    return switch (call.group(1)) {
      case "exponential" -> random -> first * exponential(random);
      case "uniform" -> {
        double width = (double) bytes(call.group(3)) - first;
        if (width < 0) {
          throw new IllegalArgumentException(text + " ends below its start");
        }
        yield random -> first + width * random.nextDouble();
      }
      case "lognormal" -> {
        double sigma = shape(call.group(3));
        yield random -> first * StrictMath.exp(sigma * normal(random));
      }
      case "pareto" -> {
        double alpha = shape(call.group(3));
        yield random -> first * StrictMath.exp(exponential(random) / alpha);
      }
      default -> throw unknown(text);
    };
  }

  private static double shape(String text) {
    if (!text.matches(DECIMAL) || Double.parseDouble(text) == 0) {
      throw new IllegalArgumentException("'" + text + "' is not a number above 0, such as 1.5");
    }
    return Double.parseDouble(text);
  }

  private static double exponential(SplittableRandom random) {
    return -StrictMath.log(1 - random.nextDouble());
  }

  /** By the Box-Muller transform. */
  private static double normal(SplittableRandom random) {
    return Math.sqrt(2 * exponential(random)) * StrictMath.cos(2 * Math.PI * random.nextDouble());
  }

  private static IllegalArgumentException unknown(String text) {
    return new IllegalArgumentException(
        "'"
            + text
            + "' is none of SIZE, uniform(MIN, MAX), exponential(MEAN), lognormal(MEDIAN, SIGMA),"
            + " pareto(MIN, ALPHA) and forever");
  }
}
