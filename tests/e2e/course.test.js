// The whole course, in order and in one tab, by the controls that each text names.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { ROOT, check, choose, frames, load, press, pressAll, shows, startSite, tab, type } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const task = (page) => page.locator(".task");
const set = (page, label, value) => type(task(page), label, String(value));
const select = (page, label, value) => task(page).getByLabel(label).selectOption(value);
const untick = (page, label) => task(page).getByLabel(label).uncheck();
const ability = (page, name) => page.getByRole("list", { name: "Abilities" }).getByRole("button", { name }).click();

async function openScore(page, name) {
  const row = page.locator("aside").getByRole("button", { name }).first();
  await row.click();
  await page.locator("aside").getByRole("button", { name, expanded: true }).waitFor();
}

async function addRule(page, condition, goal) {
  await press(page, "+ Add a rule");
  await choose(page, "Condition", condition);
  await choose(page, "Goal", goal);
}

// Moves a curve's point with the arrow keys, until it reads so.
async function movePoint(page, number, response, input, owner = ".ability") {
  const point = page.locator(owner).getByRole("slider", { name: `Point ${number}` });
  const read = async () => (await point.getAttribute("aria-valuetext")).split(" at ").map(parseFloat);
  for (let presses = 0; presses < 200; presses += 1) {
    const [y, x] = await read();
    if (y === response && x === input) return;
    await point.press(y > response ? "ArrowDown" : y < response ? "ArrowUp" : x < input ? "ArrowRight" : "ArrowLeft");
    await frames(page);
  }
  assert.fail(`point ${number} is at ${await read()}`);
}

const REPAIRS = {
  "last-call-wins": (page) => select(page, "Movement mode", "arbiter"),
  "priority-ladder": async (page) => {
    await type(page, "Priority of Boss mechanic", "250");
    await tab(page, "Findings");
  },
  "walked-back-in": (page) => task(page).getByLabel("Keep out").check(),
  "duplicates": async (page) => {
    await set(page, "Duplicate distance, yd", 0.3);
    await tab(page, "History");
  },
  "never-ending-requests": (page) => untick(page, "no release"),
  "mode-first": async (page) => {
    await tab(page, "Why");
    await choose(page, "Why not another source?", "Interrupt");
    await untick(page, "mode first");
  },
  "first-viable": (page) => select(page, "Scoring mode", "utility"),
  "anatomy-of-a-score": async (page) => {
    await openScore(page, /^Prismatic Barrier/);
    await page.getByRole("button", { name: "Try it" }).waitFor();
    await task(page).getByLabel("Survival weight").fill("200");
  },
  "response-curves": async (page) => {
    await openScore(page, /^Counterspell → Witch/);
    await shows(page.locator("aside"), "curve from 70% to 75%");
    await press(page, "Step");
    await set(page, "Switch margin", 100);
  },
  "who-gets-the-heal": (page) => set(page, "Tank heal urgency", 1.8),
  "roles-and-contexts": async (page) => {
    await openScore(page, /^Heal → Tank/);
    await select(page, "Context", "raid_heroic");
    await set(page, "Healer: group protection", 2);
    await set(page, "Healer: damage", 0.3);
  },
  "snapshots-and-ids": async (page) => {
    await tab(page, "Why");
    await set(page, "Time between snapshots, ms", 100);
  },
  "live-scans": async (page) => {
    await set(page, "Lock timeout, ms", 100);
    await select(page, "Perception mode", "snapshot");
    await set(page, "Time between snapshots, ms", 100);
  },
  "choosing-a-target": async (page) => {
    await tab(page, "Why");
    await untick(page, "elite cap");
  },
  "the-barrier": async (page) => {
    await set(page, "Workers", 8);
    await select(page, "Strategy", "async_queue");
  },
  "one-hung-bot": async (page) => {
    await set(page, "Workers", 12);
    await untick(page, "no in-flight guard");
  },
  "choosing-a-strategy": async (page) => {
    await pressAll(page, "Run all six strategies", "Close");
    await select(page, "Strategy", "poll");
  },
  "stale-teleport": (page) => untick(page, "no seal"),
  "tuning": async (page) => {
    await pressAll(page, "Open the tuner", "Run");
    await page.locator(".gain", { hasText: "Better" }).waitFor({ timeout: 120_000 });
    await pressAll(page, "Apply", "Close");
  },
  "broken-raid": async (page) => {
    await press(page, "Settings");
    assert.equal(await page.getByRole("button", { name: /^Only the/ }).count(), 0);
    await page.getByLabel("Combat positioning: Bypass").uncheck();
    await page.getByLabel(/perception\.snapshot_ms/).fill("100");
    await type(page, "Healer: Group protection", "2");
    await type(page, "Healer: Damage", "0.3");
    await press(page, "Close");
  },
  "first-rule": (page) => addRule(page, "an enemy casts", "away from"),
  "first-consideration": async (page) => {
    await ability(page, /^Mend/);
    await choose(page, "Add a consideration", "health");
    await movePoint(page, 2, 0, 40);
  },
  "first-target-rule": async (page) => {
    await tab(page, "Brain");
    await press(page, "+ Add a target rule");
    await choose(page, "Whom", "any caster");
  },
  "scored-rules": async (page) => {
    await tab(page, "Brain");
    await page.getByRole("list", { name: "Rules" }).getByRole("button", { name: /Shelter/ }).click();
    await movePoint(page, 1, 1, 30, ".rule");
  },
  "sight-and-memory": async (page) => {
    await tab(page, "Brain");
    await press(page, "+ Add a rule");
    await choose(page, "Place", "where an enemy was last seen");
    await type(page, "Rule's priority", "150");
  },
  "the-heist": async (page) => {
    await press(page, "+ Add a rule");
    await choose(page, "Goal", "away from");
    await choose(page, "Add a condition", "an enemy is within");
    await type(page, "Within, yd", "12");
    await choose(page, "Stay on until", { index: 1 });
  },
  "order-of-killing": async (page) => {
    for (const [whom, priority] of [["any boss", "50"], ["Acolyte", "60"]]) {
      await press(page, "+ Add a target rule");
      await choose(page, "Whom", whom);
      await type(page, "Target's priority", priority);
    }
  },
  "take-cover": (page) => addRule(page, "an enemy casts", "out of sight of"),
  "dance": async (page) => {
    for (const [place, from, to] of [["East", 2, 12], ["West", 12, 22]]) {
      await addRule(page, "the fight's clock is", "to");
      await choose(page, "Place", place);
      await type(page, "From, s", String(from));
      await type(page, "To, s", String(to));
    }
  },
  "carry-the-poison": async (page) => {
    await addRule(page, "it is marked with", "away from");
    await choose(page, "Place", "their allies");
  },
  "swap-tanks": async (page) => {
    await ability(page, /^Taunt/);
    await page.getByRole("button", { name: /^Remove the consideration/ }).first().click();
    await choose(page, "Add a consideration", "its victim's stacks");
    await movePoint(page, 2, 1, 3);
    await movePoint(page, 1, 0, 2);
  },
  "kite-the-route": async (page) => {
    await press(page, "+ Add a rule");
    await choose(page, "Add a condition", "it is the target of");
    await choose(page, "Goal", "round a route:");
    await choose(page, "Unit", "Golem");
    await pressAll(page, "+ Add a place", "+ Add a place");
  },
};

test("a solution that is made of target rules is spelt out", () => site.visit(async (page) => {
  await load(page, "#lesson/order-of-killing");
  await press(page, "Show me");
  await shows(page.locator(".task li"), "all bots attack Acolyte");
}));

test("every lesson and challenge is passed without Show me", () => site.visit(async (page) => {
  const course = JSON.parse(readFileSync(path.join(ROOT, "www/lessons/course.json")));
  await press(page, "Start lesson 1");
  for (const { name, topic } of course) {
    try {
      if (topic !== "challenge") {
        await page.locator(".guess").first().click();
        await pressAll(page, "Skip to the end", "Fix it");
      }
      await REPAIRS[name](page);
      await check(page, "Passed");
    } catch (cause) {
      throw new Error(`in ${name}`, { cause });
    }
    await page.locator(".way-on .primary").click();
  }
  await shows(page.getByRole("dialog"), "Lessons and challenges");
  assert.equal(await page.locator(".standing", { hasText: "Passed" }).count(), course.length);
}));
