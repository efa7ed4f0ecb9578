package io.jvmmemory.bugs;

/**
 * How the suite caught a patch.
 *
 * @param rule the rule that was broken
 * @param operations the length of the shrunk program, or -1 if a fixed scenario failed
 * @param message all that the user is told
 */
record Verdict(String rule, int operations, String message) {
  boolean isFromScenario() {
    return operations < 0;
  }
}
