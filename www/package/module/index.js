import start from "./arena_simulation.js";
import { load } from "./load.js";

await load(start, new URL("./arena_simulation_bg.wasm", import.meta.url));

export { Simulation } from "./arena_simulation.js";
export * from "./core.js";
