package dev.weir.streaming.connector;

import java.io.Serializable;

/**
 * How far a sink has come: all earlier commits are out, and so is the first part of this one.
 *
 * @param sequence the commit's number, never negative
 * @param tag the commit's random tag
 * @param records how many of the commit's records are out
 */
public record Marker(long sequence, long tag, long records) implements Serializable {}
