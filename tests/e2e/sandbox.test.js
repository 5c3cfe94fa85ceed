// Using the page: the ladder, the tools, the clock and the panels.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import {
  assertNear, centre, drag, frames, load, mouseIn, pick, press, report, rung, saved, shows, startSite, step, tab, type, unit,
} from "./harness.js";

const site = await startSite();
after(() => site.stop());

const SIZE = [80, 56];
const PRACTICE = {
  version: 1,
  arena: { width: SIZE[0], height: SIZE[1] },
  enemies: [{ name: "Dummy", kind: "dummy", at: [15, 0] }],
};
const WITH_MAGE = { ...PRACTICE, bots: [{ name: "Mage", class: "mage", at: [-5, 0] }] };

test("a dodge wins, is dragged below positioning and loses, and the link replays it", async () => {
  const { link, expected } = await site.visit(async (page) => {
    await load(page, PRACTICE);
    const mouse = mouseIn(page, SIZE);
    await press(page, "Bot");
    await page.getByLabel("Class").selectOption("priest");
    await mouse.click([-5, 0]);
    await press(page, "Play");
    await shows(page.locator(".ladder .holder"), /Combat positioning/);

    await press(page, "Pause");
    await press(page, "Hazard");
    await mouse.click([-5, 0]);
    for (let ticks = 0; ticks < 6; ticks += 1) await press(page, "Step");
    await shows(page.locator(".ladder .holder"), /Boss mechanic.*Moving: leave the hazard/);
    await press(page, "Play");
    await shows(page.locator(".ladder .holder"), /Combat positioning.*Holding/);
    await press(page, "Pause");
    const safe = await unit(page, "Priest");
    assert.equal((await report(page)).metrics.hazard_damage, 0);
    assert.ok(Math.hypot(safe.at[0] + 5, safe.at[1]) > 6);

    await drag(page, await centre(rung(page, "boss_mechanic")), await centre(rung(page, "combat_movement_strategy")));
    assert.equal(await page.getByLabel("Priority of Boss mechanic").inputValue(), "125");
    await mouse.click(safe.at);
    await press(page, "Play");
    await shows(rung(page, "boss_mechanic"), /Refused \d+ times: lower than 130/);
    await page.waitForFunction(() => arena.report().metrics.hazard_damage > 0.1);

    await press(page, "Share");
    await shows(page.getByRole("dialog"), /works only on your computer/);
    assert.ok((await unit(page, "Priest")).health < 1);
    return { link: await page.getByLabel("Link", { exact: true }).inputValue(), expected: await report(page) };
  });

  await site.visit(async (page) => {
    assert.deepEqual(await report(page), expected);
    await shows(page.locator("aside h2"), "Priest");
    await shows(page.locator(".play"), "Play");
    assert.equal(await page.locator(".notice").count(), 0);
  }, { at: link });
});

test("the switch replays the fight with direct calls", () => site.visit(async (page) => {
  await pick(page, "void-zone");
  await page.getByLabel("Speed").selectOption("16");
  await press(page, "Direct calls");
  await shows(page.locator(".figures"), /[1-9]\d* jitters.* in fire/);
  await press(page, "With the arbiter");
  await shows(page.locator(".outcome"), "Blue won at");
  await shows(page.locator(".figures"), "0 jitters · 0 deaths");
}));

test("every kind of thing can be placed, dragged, edited and deleted, and all of it undone", () => site.visit(async (page) => {
  await load(page, WITH_MAGE);
  const [mouse, start] = [mouseIn(page, SIZE), await report(page)];
  await press(page, "Enemy");
  await page.getByLabel("Kind").selectOption("elite");
  await mouse.click([30, 15]);
  await press(page, "Hazard");
  await mouse.drag([-20, -15], [-16, -15]);
  await press(page, "Wall");
  await mouse.drag([0, -10], [0, -20]);
  await press(page, "Order");
  await mouse.click([-25, 10]);

  await press(page, "Select");
  await mouse.drag([-5, 0], [-8, 4]);
  await mouse.drag([30, 15], [30, 10]);
  await type(page, "Name", "Brute");
  await mouse.drag([-20, -15], [-22, -15]);
  await mouse.drag([-18, -15], [-14, -15]);
  await type(page, "Warns for, s", "4");
  await mouse.drag([0, -20], [5, -20]);
  await mouse.drag([-25, 11], [-25, 16]);
  await type(page, "Priority", "222");

  const { bots, enemies, hazards, walls, events } = await saved(page);
  assertNear(bots[0].at, [-8, 4]);
  assertNear(enemies[1].at, [30, 10]);
  assertNear(hazards[0].at, [-22, -15]);
  assertNear([hazards[0].radius, 0], [8, 0]);
  assertNear(walls[0].to, [5, -20]);
  assertNear(events[0].move_to, [-25, 15]);
  assert.deepEqual([enemies[1].name, enemies[1].kind, hazards[0].warn_ms, events[0].priority], ["Brute", "elite", 4000, 222]);

  for (const place of [[-25, 16], [0, -10], [-22, -15], [30, 10], [-8, 4]]) {
    await mouse.click(place);
    await page.keyboard.press("Delete");
  }
  assert.deepEqual(await saved(page), PRACTICE);

  const undo = page.getByRole("button", { name: "Undo" });
  let steps = 0;
  for (; await undo.isEnabled(); steps += 1) await undo.click();
  assert.deepEqual([steps, await report(page)], [18, start]);
  for (; steps > 0; steps -= 1) await page.keyboard.press("Control+y");
  assert.deepEqual(await saved(page), PRACTICE);
}));

test("an edit in mid-run is an event that shows at once, replays, and can be removed", () => site.visit(async (page) => {
  await load(page, WITH_MAGE);
  await step(page, 40);
  await mouseIn(page, SIZE).drag([-5, 0], [-5, 12]);
  assertNear((await unit(page, "Mage")).at, [-5, 12]);
  await press(page, "Step");
  const edited = await report(page);

  await press(page, "Restart");
  assertNear((await unit(page, "Mage")).at, [-5, 0]);
  await step(page, 42);
  await press(page, "Step back");
  assert.deepEqual(await report(page), edited);

  await tab(page, "Events");
  await shows(page.getByRole("list", { name: "Events" }), /2\.00 sMove Mage/);
  await page.getByRole("button", { name: /^Delete: Move Mage/ }).click();
  assertNear((await unit(page, "Mage")).at, [-5, 0]);

  await press(page, "from the start");
  await mouseIn(page, SIZE).drag([-5, 0], [-5, 12]);
  assert.equal((await saved(page)).events, undefined);
}));

test("a score opens into its arithmetic, and a weight slider changes it in one undoable step", () => site.visit(async (page) => {
  await load(page, { ...WITH_MAGE, context: "dungeon_boss" });
  const arithmetic = page.locator(".arithmetic");
  await shows(arithmetic, "Damage 150 × 0.453 × 1.5 × 1.2 = 122");
  await shows(page.getByRole("list", { name: "Actions that are ruled out" }), "Arcane Missilesonly when it has a proc");

  await page.getByText("Weights", { exact: true }).click();
  const slider = page.getByRole("slider", { name: "Damage", exact: true });
  await slider.scrollIntoViewIfNeeded();
  const [x, y] = await centre(slider);
  await drag(page, [x, y], [x + 200, y]);
  await shows(arithmetic, /Damage 500 × 0.453\d* × 1.5 × 1.2 = 40[78]/);
  await press(page, "Undo");
  await shows(arithmetic, "Damage 150 ×");
  await page.getByRole("button", { name: /^Arcane Blast/ }).click();
  assert.equal(await arithmetic.count(), 0);
}));

test("the targets and history tabs show the scan and the verdicts", () => site.visit(async (page) => {
  await load(page, { ...WITH_MAGE, enemies: [...PRACTICE.enemies, { name: "Far", at: [38, 25] }] });
  await step(page, 40);
  await tab(page, "Targets");
  await shows(page.getByRole("list", { name: "Ranked targets" }), /Dummy.*20 yd/);
  await shows(page.getByRole("list", { name: "Filtered out" }), "Farout of scan range");
  await tab(page, "History");
  await shows(page.getByRole("list", { name: "Requests by verdict" }), /Accepted1Duplicate\d/);
}));

test("a cone is aimed by dragging, a quest draws the leader, and a drawn route steers it", () => site.visit(async (page) => {
  await load(page, { ...WITH_MAGE, enemies: [] });
  const mouse = mouseIn(page, SIZE);
  await press(page, "Hazard");
  await page.getByLabel("Shape").selectOption("cone");
  await mouse.drag([20, 10], [20, 25]);
  await press(page, "Marker");
  await mouse.click([-20, 0]);
  const { hazards } = await saved(page);
  assert.deepEqual([hazards[0].shape, hazards[0].direction, Math.round(hazards[0].radius)], ["cone", 90, 15]);

  await step(page, 10);
  await shows(page.locator(".ladder .holder"), /Quest.*Moving/);
  await step(page, 60);
  await press(page, "Steer");
  await mouse.drag([-20, -5], [0, -20]);
  await shows(page.locator(".ladder .holder"), /190Steering/);
  await step(page, 120);
  assertNear((await unit(page, "Mage")).at, [0, -20]);
}));

test("an enemy's mechanics and phases are edited in its panel", () => site.visit(async (page) => {
  await load(page, { ...WITH_MAGE, enemies: [{ name: "Ogre", kind: "elite", at: [8, 0] }] });
  await mouseIn(page, SIZE).click([8, 0]);
  await page.getByLabel("Add a mechanic").selectOption("adds");
  await press(page, "Add a phase");
  await page.locator("summary", { hasText: "Adds" }).click();
  await type(page, "How many", "3");
  await type(page, "First after, s", "0.5");
  await page.getByLabel("In phase 2").uncheck();
  const [{ mechanics, phases }] = (await saved(page)).enemies;
  assert.deepEqual([mechanics, phases], [[{ does: "adds", phases: [1], with: { first_ms: 500, count: 3 } }], [{ below: 0.5 }]]);
  await step(page, 20);
  assert.equal((await report(page)).units.length, 5);
}));

test("the panel's drop-downs change an enemy's kind and a mechanic's shape and aim", () => site.visit(async (page) => {
  const ogre = { name: "Ogre", at: [8, 0], mechanics: [{ does: "hazard" }] };
  await load(page, { ...WITH_MAGE, enemies: [ogre] });
  await mouseIn(page, SIZE).click([8, 0]);
  await page.getByLabel("Kind").selectOption("elite");
  await page.locator(".entry summary").click();
  await page.getByLabel("Shape").selectOption("cone");
  await page.getByLabel("Aimed at").selectOption("self");
  const [{ kind, mechanics }] = (await saved(page)).enemies;
  assert.deepEqual([kind, mechanics], ["elite", [{ does: "hazard", on: "self", shape: "cone" }]]);
}));

test("a setting out of range is refused, and a good one goes into the scenario", () => site.visit(async (page) => {
  await load(page, WITH_MAGE);
  await press(page, "Settings");
  await type(page, "Ranged: Damage", "9");
  await shows(page.getByRole("dialog"), "from 0 to 5");
  assert.equal(await page.getByLabel("Ranged: Damage").inputValue(), "1.5");
  await page.getByLabel(/pitfall\.mode_first/).check();
  await page.keyboard.press("Escape");
  assert.deepEqual((await saved(page)).settings, { "pitfall.mode_first": true });
}));

test("the keyboard alone places a bot, moves it and changes a priority for all", () => site.visit(async (page) => {
  // Without an enemy that could chase the bot, its ladder would have no kiting.
  await load(page, { ...PRACTICE, enemies: [{ name: "Wolf", at: [25, 15] }] });
  for (const key of ["b", "Shift+ArrowLeft", "Enter", "Escape", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  await page.getByRole("button", { name: /quiet sources/ }).press("Enter");
  await page.getByRole("button", { name: "all bots" }).press("Enter");
  await page.getByLabel("Priority of Kiting").focus();
  for (const key of ["PageUp", "PageUp"]) {
    await page.keyboard.press(key);
    await frames(page);
  }
  const { bots, settings } = await saved(page);
  assert.deepEqual([bots[0].at, settings], [[-5, 2], { "movement.priority.kiting": 225 }]);
  await page.locator("canvas").focus();
  await page.keyboard.press("?");
  await shows(page.getByRole("dialog"), "Play or pause");
}));

test("at 390 px nothing sticks out, and a tap places a bot", () => site.visit(async (page) => {
  await load(page, PRACTICE);
  await page.getByRole("button", { name: "Bot", exact: true }).tap();
  await page.locator("canvas").tap();
  assertNear((await unit(page, "Mage")).at, [0, 0]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
}, { viewport: { width: 390, height: 844 }, hasTouch: true }));
