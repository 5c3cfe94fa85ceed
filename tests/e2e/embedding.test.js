// An arena, a lesson or an assignment inside somebody else's page.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { check, choose, frames, load, mouseIn, press, pressAll, shows, startSite, tab, type, watch } from "./harness.js";

const site = await startSite();
after(() => site.stop());

async function embed(page, ...ticks) {
  await pressAll(page, "Share", "Embedded");
  for (const name of ticks) await page.getByRole("checkbox", { name, exact: true }).check();
  const code = await page.getByLabel("Code to embed").inputValue();
  const host = `${site.address}course.html`;
  const body = `<link rel="icon" href="data:,"><p style="height: 1200px"></p>${code}<p style="height: 1200px"></p>`;
  await page.route(host, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(host);
  return page.frameLocator("iframe");
}

test("an embedded lesson has its ladder, waits for the prediction, and leaves the host's scrolling alone", () => site.visit(async (page) => {
  const frame = await embed(page, "Play at once");
  await frame.locator(".guess").first().waitFor();
  await page.waitForTimeout(400);
  assert.deepEqual(await Promise.all([page.evaluate(() => scrollY), page.frames()[1].evaluate(() => arena.report().ticks)]), [0, 0]);
  assert.equal(await page.locator("iframe").getAttribute("allow"), "clipboard-write");

  await frame.locator(".guess").first().click();
  await frame.locator(".ladder").waitFor();
  await frame.locator("canvas").hover();
  await frames(page);
  const before = await page.evaluate(() => scrollY);
  await page.mouse.wheel(0, 200);
  await page.waitForFunction((it) => scrollY > it, before);
}, { at: `${site.address}#lesson/priority-ladder` }));

test("an embedded arena opens the settings and the lab if they were ticked", () => site.visit(async (page) => {
  await load(page, "dungeon");
  const frame = await embed(page, "Settings", "Lab");
  for (const name of ["Settings", "Lab"]) {
    await press(frame, name);
    await shows(frame.getByRole("dialog").locator("h2"), name);
    await press(frame, "Close");
  }
}));

const ARENA = { width: 60, height: 40 };
const FIRE = { name: "Fire", at: [0, 0], warn_ms: 2500, damage_per_s: 5 };
const PUPPET = { name: "Ada", at: [0, 0], brain: false };
const PRIEST = { name: "Ada", class: "priest", at: [0, 0] };
const ALIVE = { deaths: { at_most: 0 } };
const ARRIVED = { objectives: { at_least: 1 } };
const QUEST = { name: "Well", kind: "quest", at: [15, 0] };
const GO = { do: "order", bot: "Ada", move_to: [0, 0], stay: true, priority: 100 };

async function select(frame, name) {
  await tab(frame, "Scene");
  await frame.getByRole("list", { name: "In the arena" }).getByRole("button", { name }).click();
}

async function remove(frame, name) {
  await select(frame, name);
  await press(frame, "Delete");
}

async function useTool(frame, tool, at) {
  await press(frame, tool);
  await mouseIn({ locator: (it) => frame.locator(it), mouse: frame.page().mouse }, [ARENA.width, ARENA.height]).click(at);
}

// For each entry of `allow`: a scene that fails its goal, and its repair.
const TASKS = {
  "movement.priority": [{ bots: [PRIEST], hazards: [FIRE], events: [GO], settings: { "movement.priority.boss_mechanic": 20 } }, ALIVE,
    (frame) => type(frame, "Priority of Boss mechanic", "250")],
  "movement.keep_out": [{ bots: [PRIEST], hazards: [FIRE], events: [GO], settings: { "movement.keep_out": false } }, { hazard_damage: { at_most: 0 } },
    (frame) => frame.getByLabel("Keep out").check()],
  "scheduler": [{ bots: [PRIEST], settings: { "scheduler.strategy": "barrier", "scheduler.task_ms": 80 } }, { main_blocked_ms: { at_most: 0 } }, async (frame) => {
    await press(frame, "Open the settings");
    await frame.getByLabel(/scheduler\.strategy/).selectOption("async_queue");
    await press(frame, "Close");
  }],
  "brains": [{ bots: [{ ...PRIEST, brain: "slow" }], hazards: [FIRE], brains: { slow: { rules: [{ name: "Stay", priority: 255, go: { to: [0, 0] } }] } } }, ALIVE,
    (frame) => press(frame, "Remove")],
  "classes": [{ bots: [PRIEST], enemies: [{ name: "Straw", kind: "dummy", at: [9, 0], max_health: 5000 }] }, { kills: { at_least: 1 } }, async (frame) => {
    await pressAll(frame, "Copy the class", "+ Add an ability");
    await type(frame, "Strength", "9000");
    await type(frame, "Damage, fixed value", "1");
  }],
  "bots": [{ bots: [PUPPET], hazards: [FIRE] }, ALIVE, async (frame) => {
    await select(frame, /^Ada/);
    await frame.getByLabel("Thinks for itself").check();
  }],
  "enemies": [{ bots: [{ ...PUPPET, health: 0.01 }], enemies: [{ name: "Wolf", at: [2, 0] }] }, ALIVE, (frame) => remove(frame, /^Wolf/)],
  "hazards": [{ bots: [PUPPET], hazards: [FIRE] }, ALIVE, (frame) => remove(frame, /^Fire/)],
  "walls": [{ bots: [PRIEST], markers: [QUEST], walls: [{ name: "Fence", from: [5, -20], to: [5, 20] }] }, ARRIVED, (frame) => remove(frame, /^Fence/)],
  "markers": [{ bots: [PRIEST] }, ARRIVED, async (frame) => {
    await press(frame, "Marker");
    await choose(frame, "Marker", "quest");
    await useTool(frame, "Marker", [10, -5]);
  }],
  "orders": [{ bots: [PUPPET], hazards: [FIRE] }, ALIVE, (frame) => useTool(frame, "Order", [15, -5])],
  "faults": [{ bots: [PRIEST], events: [{ do: "fault", bot: "Ada", kind: "hang" }] }, { bots_removed: { at_most: 0 } }, async (frame) => {
    await tab(frame, "Server");
    await choose(frame, "Break Ada on purpose", "No");
  }],
  "cells": [{ bots: [PUPPET], hazards: [FIRE], events: [{ do: "unload_cell", at: [15, -10] }, { at_ms: 100, do: "teleport", unit: "Ada", to: [15, -10] }] }, ALIVE,
    (frame) => useTool(frame, "Cell", [15, -10])],
  "context": [{ bots: [{ ...PRIEST, health: 0.72 }], enemies: [{ name: "Straw", kind: "dummy", at: [9, 0] }], context: "solo", settings: { "scoring.context.solo.damage": 0.1, "scoring.context.group.damage": 3, "scoring.context.group.survival": 0.1, "scoring.context.group.group_protection": 0.1, "scoring.context.group.resource": 0.1 } }, { healing: { at_most: 0 } },
    (frame) => choose(frame, "Context", "group")],
  "arena": [{ bots: [PRIEST], hazards: [{ ...FIRE, radius: 37, warn_ms: 7000 }] }, ALIVE, async (frame) => {
    await tab(frame, "Scene");
    await type(frame, "Width, yd", "120");
  }],
};

Object.entries(TASKS).forEach(([allowed, [scene, goal, repair]], number) => {
  const isFromEditor = number % 2 === 0;
  test(`a task that allows ${allowed}, embedded from ${isFromEditor ? "the editor" : "the open task"}, is solved in its frame`, () => site.visit(async (page) => {
    await watch(page, { version: 1, arena: ARENA, ...scene, assignment: { seconds: 8, seeds: [1], goal, allow: [allowed] } });
    if (isFromEditor) await pressAll(page, "Share", "As an assignment", "Edit the assignment", "Close");
    await embed(page);
    await page.locator("iframe").scrollIntoViewIfNeeded();
    const frame = await (await page.locator("iframe").elementHandle()).contentFrame();
    await check(frame, "Not yet");
    await frame.evaluate(() => arena.seek(0));
    await repair(frame);
    await check(frame, "Passed");
    assert.doesNotMatch(await frame.locator(".task").textContent(), /handed-in/);
  }));
});
