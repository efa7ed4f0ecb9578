package io.jvmmemory.testkit.model;

/**
 * What one collection is held to.
 *
 * @param complete whether it must find all garbage
 * @param lastResort whether memory runs out unless it helps
 * @param incremental whether it may have judged soft references before their last use
 */
public record Duties(boolean complete, boolean lastResort, boolean incremental) {}
