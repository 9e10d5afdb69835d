package dev.weir.cli;

/** A subcommand whose options have been parsed. */
interface JobCommand {
  void run() throws InterruptedException;
}
