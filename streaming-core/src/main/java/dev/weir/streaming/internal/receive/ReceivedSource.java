package dev.weir.streaming.internal.receive;

import dev.weir.checkpoint.internal.log.Names;
import dev.weir.streaming.connector.Feed;
import dev.weir.streaming.connector.FeedContext;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.Source;
import dev.weir.streaming.internal.read.JobFeedContext;

/** The lines that a receiver takes, which pass through the checkpoint's input log. */
public record ReceivedSource<T>(
    String kind, boolean ends, Receiver.Factory receivers, InputFormat<T> format)
    implements Source<T> {
  @Override
  public Feed<T> open(FeedContext context) {
    JobFeedContext job = (JobFeedContext) context;
    InputLog log = new InputLog(Names.INPUT + kind, job);
    return new ReceivedFeed<>(log, receivers.open(context.untilEnd()), format, job);
  }
}
