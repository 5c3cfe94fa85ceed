// The release site in headless Chrome. Run it with `./x bench browser`; `SOAK=1` adds a long run.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { load, ROOT, startSite, step } from "../harness.js";
import { yukaTickMs } from "./yuka-crowd.js";

const swarm = JSON.parse(readFileSync(path.join(ROOT, "www/scenarios/swarm.json")));
const ms = (value) => `${value.toFixed(1)} ms`;

async function openSwarm(page, bots) {
  await load(page, { ...swarm, repeat: { ...swarm.repeat, count: bots / 5 } });
  await step(page, 300);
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
  return `plays at ${speed.toFixed(2)}× real time, with 95% of frames under ${ms(frames[Math.floor(frames.length * 0.95)])}`;
}

async function yuka(page, agents) {
  await page.addScriptTag({ path: path.join(ROOT, "tests/e2e/node_modules/yuka/build/yuka.min.js") });
  return page.evaluate(yukaTickMs, agents);
}

const firstLoad = readdirSync(path.join(ROOT, "dist")).filter((name) => /^(?!worker).*\.(html|css|js|wasm|svg)$/.test(name));
const bytes = firstLoad.reduce((sum, name) => sum + gzipSync(readFileSync(path.join(ROOT, "dist", name))).length, 0);
console.log(`first load: ${Math.round(bytes / 1000)} KB gzipped`);

const site = await startSite();
const visit = (use) => site.visit(use, { prepare: instrument });
try {
  for (const bots of [1000, 5000, 10_000]) {
    await visit(async (page) => {
      await openSwarm(page, bots);
      console.log(`${bots} bots: ${ms(await tickMs(page, 200))} a tick; ${await play(page)}; ${await memory(page)}`);
      if (bots === 5000) console.log(`${bots} agents in Yuka: a median of ${ms(await yuka(page, bots))} a tick`);
    });
  }
  if (process.env.SOAK) {
    await visit(async (page) => {
      await openSwarm(page, 1000);
      for (let minutes = 5; minutes <= 30; minutes += 5) {
        console.log(`after ${minutes} minutes: ${ms(await tickMs(page, 6000))} a tick; ${await memory(page)}`);
      }
    });
  }
} finally {
  await site.stop();
}
