package io.jvmmemory.benchmarks.programs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The class library: strings, boxes, collections, lambdas and a stream. */
public final class WordCount {
  private WordCount() {}

  public static void main(String[] args) {
    long checksum = 0;
    int state = 1;
    for (int round = Integer.parseInt(args[0]); round > 0; round--) {
      List<String> words = new ArrayList<>();
      for (int i = 0; i < 3000; i++) {
        state = state * 1_103_515_245 + 12_345;
        words.add(new StringBuilder("w").append(state >>> 22).reverse() + "-" + i % 3);
      }
      Map<String, Integer> counts = new HashMap<>();
      for (String word : words) {
        counts.merge(word.substring(0, word.indexOf('-')), 1, Integer::sum);
      }
      checksum += new TreeMap<>(counts).toString().hashCode();
      checksum += words.stream().filter(word -> word.endsWith("1")).mapToInt(String::length).sum();
    }
    System.out.println(checksum);
  }
}
