// A seeded walk that finds every control from the page itself, and uses each kind of them, in each of
// the situations below. CONTROLS_SEED=2 walks another way; a failure names its last steps.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { findControls, useControl, WAYS } from "./controls.js";
import { dice, fixture, frames, press, pressAll, reload, startSite, startWith, step, watch } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const SEED = Number(process.env.CONTROLS_SEED ?? 1);
// A kind of control that does not show again after so many tries to get back to it is given up.
const MOST_TRIES = 8;
// The share of the kinds that an earlier situation has used, which a later one uses again. Those of
// a task and of the brain editor are used in all.
const SHARE_USED_AGAIN = 0.2;

// It has one of each part of a scenario.
const { assignment, ...SCENE } = JSON.parse(fixture("0.2.0/scenario.json"));
const ALL_PARTS = ["movement", "scoring", "brains", "classes", "bots", "enemies", "hazards", "walls", "markers", "orders", "faults", "cells", "context", "arena"];
const SHORT_FIGHT = {
  version: 1,
  title: "A short fight",
  bots: [{ name: "Priest", class: "priest", at: [-10, 0] }, { name: "Mage", class: "mage", at: [-12, 3], health: 0.1 }],
  enemies: [{ name: "Wolf", at: [5, 0], max_health: 1500 }],
  hazards: [{ at: [-12, 3], radius: 2, damage_per_s: 5 }],
};
const FILES = [
  ["playerbots.conf", 'Motd = Hello\nPlayerbot.AI.Weighting.DamageWeight = "170"\n'],
  ["timid.brain.json", '{"version": 1, "name": "Timid", "settings": {"scoring.weight.survival": 300}}'],
  ["profile.json", fixture("0.2.0/profile.json")],
];

async function buildBrain(page) {
  await watch(page, SHORT_FIGHT);
  await press(page, "Build a brain");
  if (await page.getByRole("button", { name: "As text", pressed: true }).count()) await press(page, "As text");
}

const SITUATIONS = {
  "watching": async (page) => {
    await watch(page, SHORT_FIGHT);
    await press(page, "Watch");
    await step(page, 100);
  },
  "building a scene": async (page) => {
    await watch(page, SCENE);
    await press(page, "Build a scene");
    await step(page, 30);
  },
  "building a brain": async (page) => {
    await buildBrain(page);
    await press(page, "+ Add a rule");
  },
  "with a copied class": async (page) => {
    await buildBrain(page);
    await pressAll(page, "Copy the class", "+ Add an ability");
  },
  "in a lesson": async (page) => {
    await watch(page, "#lesson/first-rule");
    if (await page.locator(".guess").count()) await page.locator(".guess").first().click();
    for (const name of ["Skip to the end", "Fix it"]) {
      await frames(page);
      if (await page.getByRole("button", { name }).count()) await press(page, name);
    }
  },
  "in an assignment": (page) => watch(page, { ...SHORT_FIGHT, assignment: { ...assignment, allow: ALL_PARTS } }),
};

// By the sort of control: the ways in which one has been used, in any situation.
const waysBySort = new Map();
const usedAnywhere = new Set();

// What is only drawn, such as a mark on the timeline, takes no focus.
function untriedWays(sort) {
  return WAYS.filter((way) => !waysBySort.get(sort)?.has(way) && !(sort.startsWith("drawn") && way === "keyboard"));
}

class Walk {
  // By kind: the kind that was used just before it first showed, or null if it was there from the start.
  openers = new Map();
  used = new Set();
  skipped = new Set();
  tries = new Map();
  steps = [];

  constructor(page, setUp, luck) {
    Object.assign(this, { page, setUp, luck });
  }

  get unused() {
    return [...this.openers.keys()].filter((kind) => !this.used.has(kind) && !this.skipped.has(kind));
  }

  async run() {
    await this.startAgain();
    for (let last = null; ; ) {
      const controls = await findControls(this.page);
      for (const control of controls) this.notice(control, last);
      const open = this.unused.filter((kind) => (this.tries.get(kind) ?? 0) < MOST_TRIES);
      if (open.length === 0) return;
      last = await this.takeStep(controls, open);
    }
  }

  notice({ kind, isWayOut }, opener) {
    if (this.openers.has(kind)) return;
    this.openers.set(kind, opener);
    const isOptional = usedAnywhere.has(kind) && !isWayOut && !/^(Brain|Task) /.test(kind);
    if (isOptional && this.luck.share() > SHARE_USED_AGAIN) this.skipped.add(kind);
  }

  // Uses something new, the innermost first, or else goes a step towards something new.
  async takeStep(controls, open) {
    const fresh = controls.filter((it) => open.includes(it.kind));
    const groups = [fresh.filter((it) => it.isInner), fresh.filter((it) => !it.isWayOut), fresh];
    const control = this.luck.pick(groups.find((it) => it.length > 0) ?? []);
    // Several that were found together, such as the items of a menu, share the tries to get back.
    const goal = control?.kind ?? this.luck.pick(open.filter((kind) => this.openers.get(kind) === this.openers.get(open.at(-1))));
    this.tries.set(goal, (this.tries.get(goal) ?? 0) + 1);
    if (control) return this.use(control, this.luck.pick(untriedWays(control.sort)) ?? this.luck.pick(WAYS));

    for (let kind = this.openers.get(goal); kind && this.tries.get(goal) !== MOST_TRIES / 2; kind = this.openers.get(kind)) {
      const opener = this.luck.pick(controls.filter((it) => it.kind === kind));
      if (opener) return this.use(opener, "click");
    }
    // The walk may have hidden the way there, as by turning the side panel off.
    if (this.tries.get(goal) === MOST_TRIES / 2) await reload(this.page);
    await this.startAgain();
    return null;
  }

  async use(control, way) {
    this.steps.push(`${way}: ${control.kind}`);
    if (await useControl(this.page, control, way, this.luck)) {
      waysBySort.set(control.sort, new Set(waysBySort.get(control.sort)).add(way));
      if (untriedWays(control.sort).length === 0) [this.used, usedAnywhere].forEach((it) => it.add(control.kind));
    } else {
      // A notice or a menu may lie over it.
      await this.page.evaluate(() => document.querySelector(".notice button, .menu > [aria-expanded=true]")?.click());
    }
    assert.equal(await this.page.locator("#crash-cause").textContent(), "");
    await this.page.locator("dialog .progress:visible").waitFor({ state: "detached", timeout: 3000 }).catch(() => {});
    await this.page.evaluate(() => arena.pause());
    await frames(this.page);
    if ((await this.situation()) === this.start) return control.kind;
    await this.startAgain();
    return null;
  }

  // Changes if a control has led to other work.
  situation() {
    return this.page.evaluate(() => JSON.parse(sessionStorage.getItem("arbiter-arena.v1.work"))?.id);
  }

  async startAgain() {
    this.steps.push("start again");
    await this.page.evaluate(() => document.querySelector("dialog").close());
    await this.setUp(this.page);
    await frames(this.page);
    this.start = await this.situation();
  }
}

const EFFORT = { seeds: 2, seconds: 1 };
const SHORT_BATCHES = { sessionStorage: { "arbiter-arena.v1.lab-form": JSON.stringify({ ...EFFORT, entries: EFFORT }) } };

Object.entries(SITUATIONS).forEach(([name, setUp], number) => {
  test(`every kind of control is used, ${name}, with no crash and no error`, (context) => site.visit(async (page) => {
    await startWith(page, site.address, SHORT_BATCHES);
    const luck = dice(SEED * 100 + number);
    const walk = new Walk(page, setUp, luck);
    page.on("filechooser", (chooser) => {
      const [file, text] = FILES[walk.steps.length % FILES.length];
      // The dialog may be gone by now.
      chooser.setFiles({ name: file, mimeType: "text/plain", buffer: Buffer.from(text) }).catch(() => {});
    });
    await walk.run().catch((cause) => {
      throw new Error(`after ${walk.steps.length} steps, the last of them:\n${walk.steps.slice(-12).join("\n")}`, { cause });
    });
    context.diagnostic(`${walk.used.size} kinds used and ${walk.unused.length} not found again, in ${walk.steps.length} steps`);
    // Some show only in a state that the walk has come upon by chance, and cannot find again.
    assert.ok(walk.used.size > 100 && walk.unused.length < walk.used.size / 10, walk.unused.join("\n"));
  }, { permissions: ["clipboard-write"] }));
});

test("every sort of control has been used by click, by double click and by keyboard", () => {
  assert.deepEqual([...waysBySort.keys()].filter((sort) => untriedWays(sort).length > 0), []);
  assert.ok(waysBySort.size >= 12, [...waysBySort.keys()].join(", "));
});
