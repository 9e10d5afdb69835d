package dev.weir.streaming;

import java.time.Duration;
import java.time.Instant;

/**
 * A batch that has been committed and published.
 *
 * @param batch its number, from 1, which goes on from run to run
 * @param time its batch time
 * @param records how many records it read
 * @param bytes how many bytes they had
 * @param recordsLeft the backlog of the sources that measure it in records
 * @param bytesLeft the backlog of the sources that measure it in bytes
 * @param computeTime how long it took to read and compute
 */
public record BatchInfo(
    long batch,
    Instant time,
    long records,
    long bytes,
    long recordsLeft,
    long bytesLeft,
    Duration computeTime) {}
