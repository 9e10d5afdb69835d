package dev.weir.checkpoint.internal.store;

/**
 * The blobs of one checkpoint, written by one owner at a time.
 *
 * <p>Every write is conditional: it throws {@link OwnershipLostException} once another process has
 * taken over. A write that throws {@link UncertainWriteException} may or may not have happened.
 */
public interface CheckpointStore extends BlobStore, AutoCloseable {
  /** Returns where the checkpoint is, for messages. */
  String location();

  /**
   * Makes this the only writer. When it returns, every earlier write, of any owner, has either
   * happened or never will.
   */
  void takeOwnership();

  /** Throws unless this is still the owner. */
  void confirmOwnership();

  /** Returns a blob that must be there, unless a later owner has deleted it. */
  default byte[] require(String name) {
    byte[] bytes = get(name);
    if (bytes == null) {
      confirmOwnership();
      throw new DamagedCheckpointException(location(), name + " is missing", null);
    }
    return bytes;
  }

  /** Stores a blob atomically, and makes it and all earlier writes durable. */
  void commit(String name, byte[] bytes);

  @Override
  void close();
}
