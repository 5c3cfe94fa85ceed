// The release site in headless Chrome. Run it with `./x bench browser`, and perhaps the names of some parts.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { load, ROOT, startSite, step } from "../harness.js";
import { DENSE, maze, puddles, server, swarm } from "./scenes.js";
import { yukaTickMs } from "./yuka-crowd.js";

const ms = (value) => `${value.toFixed(value < 1 ? 2 : 1)} ms`;
const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

async function open(page, scenario, ticks) {
  await load(page, scenario);
  await step(page, ticks);
}

// With the timeline's checkpoints and detectors, as the page always has them.
const tickMs = (page, ticks) => page.evaluate((count) => {
  const began = performance.now();
  arena.step(count);
  return (performance.now() - began) / count;
}, ticks);

const memory = (page) => page.evaluate(() => `${Math.round(window.wasmMemory.buffer.byteLength / 1e6)} MB of wasm memory`);

// Runs before the page's own script.
function instrument() {
  const { requestAnimationFrame: request, WebAssembly: { instantiateStreaming } } = window;
  window.scriptMs = [];
  window.requestAnimationFrame = (callback) => request(async (time) => {
    const began = performance.now();
    callback(time);
    // The panels are brought up to date in microtasks.
    for (let turn = 0; turn < 20; turn++) await null;
    window.scriptMs.push(performance.now() - began);
  });
  WebAssembly.instantiateStreaming = async (...given) => {
    const made = await instantiateStreaming(...given);
    window.wasmMemory = made.instance.exports.memory;
    return made;
  };
}

async function play(page) {
  const tick = () => page.evaluate(() => arena.report().ticks);
  const before = await tick();
  const frames = await page.evaluate(async () => {
    window.scriptMs = [];
    arena.play();
    await new Promise((done) => setTimeout(done, 10_000));
    arena.pause();
    return window.scriptMs.toSorted((a, b) => a - b);
  });
  const speed = ((await tick()) - before) / 200;
  const [most, longest] = [frames[Math.floor(frames.length * 0.95)], frames.at(-1)];
  return `plays at ${speed.toFixed(2)}× real time, with 95% of frames under ${ms(most)} and the longest ${ms(longest)}`;
}

async function yuka(page, agents) {
  await page.addScriptTag({ path: path.join(ROOT, "tests/e2e/node_modules/yuka/build/yuka.min.js") });
  return page.evaluate(yukaTickMs, agents);
}

const site = await startSite();
const visit = (use) => site.visit(use, { prepare: instrument });

const PARTS = {
  size() {
    const firstLoad = readdirSync(path.join(ROOT, "dist")).filter((name) => /^(?!worker).*\.(html|css|js|wasm|svg)$/.test(name));
    const bytes = firstLoad.reduce((sum, name) => sum + gzipSync(readFileSync(path.join(ROOT, "dist", name))).length, 0);
    console.log(`first load: ${Math.round(bytes / 1000)} KB gzipped`);
  },

  async swarm() {
    for (const bots of [1000, 5000, 10_000]) {
      await visit(async (page) => {
        await open(page, swarm(bots), 300);
        console.log(`${bots} bots: ${ms(await tickMs(page, 200))} a tick; ${await play(page)}; ${await memory(page)}`);
        if (bots === 5000) console.log(`${bots} agents in Yuka: a median of ${ms(await yuka(page, bots))} a tick`);
      });
    }
  },

  async server() {
    for (const bots of [10_000, 15_000, 20_000, 25_000]) {
      await visit(async (page) => {
        await open(page, server(bots), 200);
        console.log(`${bots} bots, one in five fighting: ${ms(await tickMs(page, 200))} a tick; ${await play(page)}`);
      });
    }
  },

  // The sizes take turns, so that a change in the machine's speed falls on both.
  async dense() {
    for (const [name, make] of Object.entries(DENSE)) {
      const times = [[], []];
      for (let round = 0; round < 3; round++) {
        for (const [index, size] of [500, 5000].entries()) {
          times[index].push(await visit((page) => open(page, make(size), 1).then(() => tickMs(page, 100))));
        }
      }
      const [small, large] = times.map(median);
      console.log(`${name}: ${ms(small)} a tick for 500, ${ms(large)} for 5,000, which is ${(large / small).toFixed(1)}×`);
    }
  },

  async heavy() {
    await visit(async (page) => {
      await open(page, puddles, 0);
      console.log(`three minutes of puddles: ${(50 / await tickMs(page, 3600)).toFixed(0)}× real time`);
    });
    await visit(async (page) => {
      await open(page, maze(289), 0);
      console.log(`a maze of 18 by 18 ${await play(page)}`);
    });
  },

  soak: () => visit(async (page) => {
    await open(page, swarm(1000), 300);
    for (let minutes = 5; minutes <= 30; minutes += 5) {
      console.log(`after ${minutes} minutes: ${ms(await tickMs(page, 6000))} a tick; ${await memory(page)}`);
    }
  }),
};

try {
  const usual = Object.keys(PARTS).filter((name) => name !== "soak" || process.env.SOAK);
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : usual) {
    if (!Object.hasOwn(PARTS, name)) throw new Error(`"${name}" is not one of ${Object.keys(PARTS).join(", ")}`);
    await PARTS[name]();
  }
} finally {
  await site.stop();
}
