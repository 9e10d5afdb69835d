package dev.weir.streaming.internal.file;

import dev.weir.streaming.connector.RecordInput;
import dev.weir.streaming.connector.SplitContext;
import dev.weir.streaming.connector.SplitReader;
import java.io.IOException;
import java.io.Serializable;

/** The part of one file that one task reads in one batch. */
interface Piece extends Serializable {
  InputFile file();

  SplitReader open(SplitContext<?> context, RecordInput out) throws IOException;

  /** Returns where in the stored file it starts. */
  long start();
}
