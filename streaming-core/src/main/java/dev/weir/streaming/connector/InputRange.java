package dev.weir.streaming.connector;

import java.io.Serializable;

/**
 * What one batch read from one partition.
 *
 * @param partition the partition's name
 * @param from the position before the first record
 * @param to the position after the last; equal to {@code from} if nothing was read
 * @param records how many records lie between
 * @param bytes how many bytes they have
 * @param recordsLeft how many more the partition held, if the reader knows
 */
public record InputRange(
    String partition, String from, String to, long records, long bytes, long recordsLeft)
    implements Serializable {}
