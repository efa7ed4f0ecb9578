package io.jvmmemory.lab.compare;

/** Hears how far an experiment has come, on the thread that runs it and between its runs. */
@FunctionalInterface
public interface Progress {
  /**
   * Called before each step, which is a run or the search for a heap, and once after the last.
   *
   * @param done the steps so far
   * @param total all steps
   * @param next what the next step does, or nothing at the end
   */
  void update(long done, long total, String next);
}
