// The release site in headless Chrome. Run it with `./x bench browser`, and perhaps the names of some parts.

import path from "node:path";

import { ROOT, build, firstLoad, press, startSite, unfold, watch } from "../harness.js";
import { DENSE, maze, puddles, server, swarm } from "./scenes.js";
import { yukaTickMs } from "./yuka-crowd.js";

const ms = (value) => `${value.toFixed(value < 1 ? 2 : 1)} ms`;
const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const summary = (times) => `${ms(median(times))} (${ms(Math.min(...times))} to ${ms(Math.max(...times))})`;

// Loads a scene, if one is given, plays `warm` ticks, and times the rest, with the timeline's checkpoints and detectors.
// It is all one task, since between two tasks the page plays ahead, and would then skip what it had played.
const tickMs = (page, { scene, warm, ticks }) => page.evaluate(([given, unseen, count]) => {
  if (given) arena.load(given);
  arena.step(unseen);
  const began = performance.now();
  arena.step(count);
  return (performance.now() - began) / count;
}, [scene, warm, ticks]);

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
    window.wasmMemory ??= made.instance.exports.memory;
    return made;
  };
}

// Ten seconds with every panel open: from the start of a scene, if one is given, or else from where the page is.
async function play(page, scene) {
  await build(page);
  await unfold(page);
  const { frames, speed } = await page.evaluate(async (given) => {
    if (given) arena.load(given);
    const before = arena.report().ticks;
    window.scriptMs = [];
    arena.play();
    await new Promise((done) => setTimeout(done, 10_000));
    arena.pause();
    return { frames: window.scriptMs.toSorted((a, b) => a - b), speed: (arena.report().ticks - before) / 200 };
  }, scene);
  const [most, longest] = [frames[Math.floor(frames.length * 0.95)], frames.at(-1)];
  return `plays at ${speed.toFixed(2)}× real time, with 95% of frames under ${ms(most)} and the longest ${ms(longest)}`;
}

const verdictMs = (page) => page.getByRole("button", { name: "+ Add a rule" }).evaluate(async (button) => {
  const until = async (selector) => {
    while (!document.querySelector(selector)) await new Promise((done) => setTimeout(done, 5));
  };
  const began = performance.now();
  button.click();
  await until(".trial .playing");
  await until(".trial .result");
  return performance.now() - began;
});

async function yuka(page, agents) {
  await page.addScriptTag({ path: path.join(ROOT, "tests/e2e/node_modules/yuka/build/yuka.min.js") });
  return page.evaluate(yukaTickMs, agents);
}

const site = await startSite();
const visit = (use) => site.visit(use, { prepare: instrument });

// Each timer's results, each from a new tab. They take turns, so that a change in the machine's speed falls on all.
async function inTurns(rounds, timers) {
  const times = timers.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, timer] of timers.entries()) times[index].push(await visit(timer));
  }
  return times;
}

const PARTS = {
    async size() {
    const { first, deferred } = await site.visit(firstLoad);
    console.log(`first load: ${Math.round(first / 1000)} KB gzipped, and then ${Math.round(deferred / 1000)} KB`);
  },

  // From a change of the brain to the card's answer: the first, and the next.
  async verdict() {
    const timer = (waitMs) => async (page) => {
      await watch(page, "dungeon-heroic");
      await press(page, "Build a brain");
      await page.waitForTimeout(waitMs);
      return [await verdictMs(page), await verdictMs(page)];
    };
    const [hasty, calm] = await inTurns(5, [timer(0), timer(3000)]);
    console.log(`the first verdict, at once: ${summary(hasty.map(([first]) => first))}`);
    console.log(`the first verdict, after 3 s in the editor: ${summary(calm.map(([first]) => first))}`);
    console.log(`a later verdict: ${summary(hasty.map(([, later]) => later))}`);
  },

async swarm() {
    const sizes = [1000, 5000, 10_000];
    const timers = sizes.map((bots) => (page) => tickMs(page, { scene: swarm(bots), warm: 300, ticks: 200 }));
    const times = await inTurns(5, [...timers, (page) => yuka(page, 5000)]);
    for (const [index, bots] of sizes.entries()) {
      await visit(async (page) => {
        await tickMs(page, { scene: swarm(bots), warm: 300, ticks: 200 });
        console.log(`${bots} bots: ${summary(times[index])} a tick; ${await play(page)}; ${await memory(page)}`);
      });
    }
    console.log(`5000 agents in Yuka: ${summary(times.at(-1))} a tick`);
  },

  async server() {
    for (const bots of [10_000, 15_000, 20_000, 25_000]) {
      await visit(async (page) => {
        const tick = await tickMs(page, { scene: server(bots), warm: 200, ticks: 200 });
        console.log(`${bots} bots, one in five fighting: ${ms(tick)} a tick; ${await play(page)}`);
      });
    }
  },

  async dense() {
    for (const [name, make] of Object.entries(DENSE)) {
      const timer = (size) => async (page) => {
        // Another seed's run gets the code compiled, which would otherwise weigh most on the small scene.
        await tickMs(page, { scene: { ...make(500), seed: 2 }, warm: 0, ticks: 200 });
        return tickMs(page, { scene: make(size), warm: 1, ticks: 100 });
      };
      const [small, large] = (await inTurns(3, [timer(500), timer(5000)])).map(median);
      console.log(`${name}: ${ms(small)} a tick for 500, ${ms(large)} for 5,000, which is ${(large / small).toFixed(1)}×`);
    }
  },

  async heavy() {
    await visit(async (page) => {
      const tick = await tickMs(page, { scene: puddles, warm: 0, ticks: 3600 });
      console.log(`three minutes of puddles: ${(50 / tick).toFixed(0)}× real time`);
    });
    await visit(async (page) => console.log(`a maze of 18 by 18 ${await play(page, maze(289))}`));
  },

  soak: () => visit(async (page) => {
    for (let minutes = 5; minutes <= 30; minutes += 5) {
      const tick = await tickMs(page, { scene: minutes === 5 && swarm(1000), warm: 200, ticks: 5800 });
      console.log(`after ${minutes} minutes: ${ms(tick)} a tick; ${await memory(page)}`);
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
