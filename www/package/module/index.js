import { initSync } from "./arena_simulation.js";
import code from "./arena_simulation_bg.js";
import { bytesOf } from "./load.js";

initSync({ module: bytesOf(code) });

export { Simulation } from "./arena_simulation.js";
export * from "./core.js";
