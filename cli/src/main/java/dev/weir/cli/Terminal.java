package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.batch.WeirException;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The process's standard output and error. On a terminal it keeps a live view, a table and a
 * progress line, below the messages. The launcher says which of the two are terminals, since Java
 * cannot tell.
 */
final class Terminal {
  private static final String ERASE_LINE = "\033[K";
  private static final String ERASE_DOWN = "\033[J";

  /** Long lines are cut, not wrapped, so that the view's height is known. */
  private static final String NO_WRAP = "\033[?7l";

  private static final String WRAP = "\033[?7h";
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]");

  private final OutputStream out = new FileOutputStream(FileDescriptor.out);
  private final PrintStream err =
      new PrintStream(new FileOutputStream(FileDescriptor.err), false, UTF_8);
  private final boolean outIsTerminal = Boolean.getBoolean("weir.terminal.out");
  private final boolean errIsTerminal = Boolean.getBoolean("weir.terminal.err");
  private final int height = heightOr(24);
  private List<String> table = List.of();
  private String progress = "";
  private int linesShown;
  private boolean readerHasGone;
  private boolean userTypes;

  private static int heightOr(int usual) {
    int rows = Integer.getInteger("weir.terminal.rows", 0);
    return rows > 2 ? rows : usual;
  }

  boolean showsOutput() {
    return outIsTerminal;
  }

  synchronized boolean showsProgress() {
    return errIsTerminal && !userTypes;
  }

  /** Says that the job reads standard input. If that is typed, nothing is drawn over it. */
  synchronized void readsInput() {
    userTypes = Boolean.getBoolean("weir.terminal.in");
  }

  synchronized void showTable(List<String> rows) {
    table = rows;
    draw(height - 2);
  }

  synchronized void showProgress(String line) {
    if (!line.equals(progress)) {
      progress = line;
      draw(height - 2);
    }
  }

  /** Leaves the view on the screen for good, with all rows of its table. */
  synchronized void endLiveView() {
    if (linesShown > 0) {
      draw(Integer.MAX_VALUE);
    }
    table = List.of();
    progress = "";
    linesShown = 0;
  }

  private void draw(int rowsMax) {
    List<String> lines = new ArrayList<>(table.subList(0, Math.min(rowsMax, table.size())));
    if (!progress.isEmpty()) {
      lines.add(progress);
    }
    // Each line is written over the old one, since clearing first would flicker.
    StringBuilder view = new StringBuilder(backToTop()).append(NO_WRAP);
    for (String line : lines) {
      // Input must not be able to steer the terminal.
      view.append(ERASE_LINE).append(UNPRINTABLE.matcher(line).replaceAll("\uFFFD")).append('\n');
    }
    linesShown = userTypes ? 0 : lines.size();
    toScreen(view.append(ERASE_DOWN).append(WRAP).toString());
  }

  private String backToTop() {
    return linesShown == 0 ? "" : "\033[" + linesShown + "A\r";
  }

  private void erase() {
    toScreen(backToTop() + ERASE_DOWN);
    linesShown = 0;
  }

  private void toScreen(String text) {
    if (outIsTerminal) {
      byte[] bytes = text.getBytes(UTF_8);
      write(bytes, bytes.length);
    } else {
      err.print(text);
    }
  }

  /**
   * Writes to standard output.
   *
   * @return false if its reader has gone, as {@code head} does once it has enough
   */
  synchronized boolean print(byte[] bytes, int length) {
    // The pipe may lead back to this screen, where erasing later would take its lines.
    if (linesShown > 0) {
      erase();
      progress = "";
    }
    return write(bytes, length);
  }

  private boolean write(byte[] bytes, int length) {
    try {
      if (!readerHasGone) {
        out.write(bytes, 0, length);
      }
    } catch (IOException e) {
      readerHasGone = true;
      if (!outIsTerminal && !String.valueOf(e.getMessage()).contains("pipe")) {
        throw new WeirException("Cannot write to standard output: " + e.getMessage() + ".", e);
      }
    }
    return !readerHasGone;
  }

  /** Returns standard error, for whole lines that go above the live view. */
  PrintStream messages() {
    OutputStream lines =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void flush() {
            if (count > 0 && buf[count - 1] == '\n') {
              showMessage(toString(UTF_8));
              reset();
            }
          }
        };
    return new PrintStream(lines, true, UTF_8);
  }

  private synchronized void showMessage(String text) {
    boolean live = linesShown > 0;
    if (live) {
      erase();
    }
    err.print(text);
    if (live) {
      draw(height - 2);
    }
  }
}
