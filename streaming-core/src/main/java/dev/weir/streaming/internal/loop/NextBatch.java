package dev.weir.streaming.internal.loop;

import dev.weir.checkpoint.internal.log.Snapshot;

/** What is settled about a batch before it is computed. */
record NextBatch(long sequence, long timeMillis, Snapshot snapshot) {}
