package io.jvmmemory.metadata;

/**
 * The shape of the string table. A string that has died counts until a collection finds it dead.
 *
 * @param buckets the number of hash chains
 * @param entries the number of interned strings
 * @param literalBytes the size of those strings and their arrays
 * @param longestBucket the most entries in one bucket
 * @param bucketVariance the variance of the number of entries in a bucket
 */
public record StringTableStatistics(
    int buckets, int entries, long literalBytes, int longestBucket, double bucketVariance) {
  /** Returns the mean number of entries in a bucket. */
  public double averageBucket() {
    return (double) entries / buckets;
  }
}
