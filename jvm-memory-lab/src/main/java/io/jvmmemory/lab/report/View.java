package io.jvmmemory.lab.report;

import java.util.List;

/**
 * One tab of a {@link Report}: a script, a style sheet and a JSON value.
 *
 * <p>The first two are the resources {@code ID.js} and {@code ID.css} in the package of the class
 * that implements this. The script calls {@code Report.view("ID", (panel, data) => ...)}, and that
 * function fills the panel when it is first shown.
 */
public interface View {
  /** Returns the name of the resources, which is also the tab's fragment in the page's address. */
  String id();

  /** Returns the names of more scripts in that package, which run in order before {@code ID.js}. */
  default List<String> helperScripts() {
    return List.of();
  }

  /** Returns the words on the tab. */
  String label();

  /** Returns whether the page should open on this view, and not on one that was added before. */
  default boolean comesFirst() {
    return false;
  }

  /**
   * Returns the script's data, as something that Jackson can write. If the process is being
   * stopped, this is called on another thread while the run goes on.
   */
  Object data();
}
