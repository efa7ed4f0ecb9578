package io.jvmmemory.metadata;

/**
 * How much metadata there is. The class space is a part of Metaspace, and a permanent generation
 * has none.
 *
 * @param usedBytes the size of the metadata
 * @param committedBytes the memory set aside for it, which is what the limits apply to
 * @param classSpaceUsedBytes the part of {@code usedBytes} that is in the class space
 * @param classSpaceCommittedBytes the part of {@code committedBytes} that is in the class space
 */
public record MetadataUsage(
    long usedBytes, long committedBytes, long classSpaceUsedBytes, long classSpaceCommittedBytes) {}
