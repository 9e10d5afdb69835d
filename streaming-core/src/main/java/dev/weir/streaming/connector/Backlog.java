package dev.weir.streaming.connector;

/**
 * Input that a batch had to leave for the next one, in the unit that the source knows. While there
 * is some, batches follow one another at once.
 *
 * @param records how many records are left, or 0
 * @param bytes how many bytes are left, or 0
 * @param ended whether there will never be more
 */
public record Backlog(long records, long bytes, boolean ended) {}
