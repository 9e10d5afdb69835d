package dev.weir.batch.internal.files;

import java.io.ByteArrayInputStream;
import java.util.Random;

/** Gives out bytes in pieces of random size, as a socket does. */
final class Trickle extends ByteArrayInputStream {
  private final Random random;
  private final int pieceBytesMax;

  Trickle(byte[] bytes, Random random, int pieceBytesMax) {
    super(bytes);
    this.random = random;
    this.pieceBytesMax = pieceBytesMax;
  }

  @Override
  public synchronized int read(byte[] into, int offset, int length) {
    return super.read(into, offset, Math.min(length, 1 + random.nextInt(pieceBytesMax)));
  }
}
