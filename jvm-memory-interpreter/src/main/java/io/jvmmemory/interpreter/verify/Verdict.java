package io.jvmmemory.interpreter.verify;

import org.jspecify.annotations.Nullable;

/**
 * What verification has found.
 *
 * @param error the message of the {@code VerifyError}, or null if the class may run
 * @param complete whether all was checked, and nothing left to the checks at run time
 */
public record Verdict(@Nullable String error, boolean complete) {}
