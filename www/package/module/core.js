import { initSync } from "./arena_core.js";
import code from "./arena_core_bg.js";
import { bytesOf } from "./load.js";

initSync({ module: bytesOf(code) });

export { Arbiter, Scorer, respond } from "./arena_core.js";
