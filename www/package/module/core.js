import start from "./arena_core.js";
import { load } from "./load.js";

await load(start, new URL("./arena_core_bg.wasm", import.meta.url));

export { Arbiter, Scorer, respond } from "./arena_core.js";
