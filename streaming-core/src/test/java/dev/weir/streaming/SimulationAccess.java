package dev.weir.streaming;

import dev.weir.streaming.internal.setup.Environment;

/** Lets the simulation, in its own package, reach what users of the builder cannot. */
public final class SimulationAccess {
  private SimulationAccess() {}

  public static StreamingContext.Builder builderOn(Environment environment) {
    return StreamingContext.builder().environment(environment);
  }
}
