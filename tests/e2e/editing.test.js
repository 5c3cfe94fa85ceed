// An edit does what it says: to the thing that it was typed for, and to one property.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { assertNear, centre, focused, frames, load, mouseIn, press, reload, report, rung, scenarioOf, shows, startSite, step, tab, type, typeOnly } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const SIZE = [80, 56];
const SCENE = {
  version: 1,
  arena: { width: SIZE[0], height: SIZE[1] },
  bots: [{ name: "Ada", class: "mage", at: [-30, 0] }, { name: "Bo", class: "mage", at: [-30, 15] }],
  enemies: [{ name: "Ogre", kind: "boss", at: [30, 0] }, { name: "Ghoul", at: [30, 20], count: 2, spread: 0 }],
};
const visit = (use, scene = SCENE) => site.visit(async (page) => {
  await load(page, scene);
  await use(page, mouseIn(page, SIZE));
});
const refusal = (page) => page.locator(".notice[role=alert]");

test("a number that is typed without Enter goes to the bot that it was typed for", () => visit(async (page, mouse) => {
  for (const [next, number] of [[[30, 0], 100], [[-30, 15], 101]]) {
    await mouse.click([-30, 0]);
    await tab(page, "Decisions");
    await typeOnly(page, "Priority of Kiting", String(number));
    await mouse.click(next);
    assert.deepEqual((await scenarioOf(page)).bots.map((it) => it.priorities), [{ kiting: number }, undefined]);
  }
  await mouse.click([30, 0]);
  await typeOnly(page, "Level", "7");
  await mouse.click([30, 20]);
  await typeOnly(page, "Name", "Imp");
  await page.keyboard.press("Tab");
  await frames(page);
  assert.equal(await focused(page), "Kind");
  await typeOnly(page, "Level", "8");
  await reload(page);
  await shows(page.locator(".picker"), "edited");
  const { enemies, events } = await scenarioOf(page);
  assert.deepEqual([enemies.map((it) => it.level), events], [[7, undefined], [{ at_ms: 0, do: "edit", name: "Imp", set: { level: 8 } }]]);
}));

test("the clock waits for what is being typed", () => visit(async (page, mouse) => {
  await mouse.click([30, 0]);
  await press(page, "Play");
  await typeOnly(page, "Level", "7");
  const { ticks } = await report(page);
  await page.waitForTimeout(300);
  await page.keyboard.press("Enter");
  await page.waitForFunction((then) => arena.report().ticks > then, ticks);
  const { events, enemies } = await scenarioOf(page);
  assert.deepEqual(ticks === 0 ? enemies[0].level : [events[0].at_ms, events[0].set], ticks === 0 ? 7 : [ticks * 50, { level: 7 }]);
}));

test("Check is heard although the typing that it ends moves it", () => site.visit(async (page) => {
  for (const [lesson, repair] of [["duplicates", "0.3"], ["who-gets-the-heal", "2"]]) {
    await load(page, `#lesson/${lesson}`);
    await page.locator(".guess").first().click();
    for (const name of ["Skip to the end", "Fix it", "Check"]) await press(page, name);
    await shows(page.locator(".verdict"), "Not yet");
    await page.locator(".task-controls input[type=number]").first().click();
    await page.keyboard.press("Control+a");
    await page.keyboard.type(repair);
    await page.mouse.click(...(await centre(page.getByRole("button", { name: "Check", exact: true }))), { delay: 150 });
    await shows(page.locator(".verdict"), "Passed");
  }
}));

test("Ctrl+Z in a field takes the edit back, in the field and in the scenario", () => visit(async (page, mouse) => {
  await mouse.click([30, 0]);
  await typeOnly(page, "Level", "7");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Control+z");
  await frames(page);
  assert.deepEqual([await page.getByLabel("Level").inputValue(), await scenarioOf(page)], ["60", SCENE]);
}));

test("pulling a moving hazard's rim by a yard widens it by a yard", () => visit(async (page, mouse) => {
  await step(page, 200);
  await mouse.drag([4, -15], [5, -15]);
  const [{ set }] = (await scenarioOf(page)).events;
  assert.deepEqual(Object.keys(set), ["radius"]);
  assertNear([set.radius, 0], [5, 0]);
}, { ...SCENE, hazards: [{ at: [-20, -15], radius: 4, speed: 2 }] }));

test("a taken name is refused, and undoing a new one keeps the bot selected", () => visit(async (page) => {
  await tab(page, "Edit");
  await type(page, "Name", "Bo");
  await shows(refusal(page), 'Name: something else is already called "Bo"');
  await type(page, "Name", "Cy");
  assert.deepEqual([(await scenarioOf(page)).bots[0].id, await refusal(page).count()], ["Ada", 0]);
  await press(page, "Undo");
  await shows(page.locator("aside h2"), "Ada");
}));

test("all bots means all, and a reset reaches timed changes", () => visit(async (page) => {
  await press(page, "all bots");
  await type(page, "Priority of Kiting", "99");
  const { bots, settings } = await scenarioOf(page);
  assert.deepEqual([bots[1].priorities, settings], [undefined, { "movement.priority.kiting": 99 }]);
  await shows(page.locator(".notice"), /holds until 5\.00 s.*Set kiting priority to 10/);

  for (const name of ["Settings", "Reset all settings"]) await press(page, name);
  await shows(page.getByRole("dialog"), "without 1 timed change");
  assert.deepEqual(await scenarioOf(page), SCENE);
}, {
  ...SCENE,
  bots: [SCENE.bots[0], { ...SCENE.bots[1], priorities: { kiting: 30 } }],
  events: [{ at_ms: 5000, do: "set", key: "movement.priority.kiting", value: 10 }],
}));

test("a refusal has the field's label and unit, and names any other thing at fault", () => visit(async (page, mouse) => {
  await type(page, "Priority of Kiting", "300");
  await shows(refusal(page), "Priority of Kiting: 300 is outside the limits of 0 to 255");
  assert.equal(await rung(page, "kiting").locator("input").inputValue(), "175");

  await mouse.click([30, 0]);
  await press(page, "Add a phase");
  for (const name of ["Phase 2", "Ruin"]) await page.locator("summary", { hasText: name }).click();
  const before = await scenarioOf(page);
  await type(page, "Begins at health, %", "150");
  await shows(refusal(page), "Begins at health, %: 150 is outside the limits of 0 to 100");
  const ruin = page.locator("details", { hasText: "Ruin" });
  await ruin.getByLabel("Again every, s").fill("0.1");
  await page.keyboard.press("Enter");
  await shows(refusal(page), "Again every, s: 0.1 is outside the limits of 0.5 to 86400");
  await type(page, "Level", "2.5");
  await shows(refusal(page), "Level: it takes a whole number");
  await ruin.getByLabel("In phase 1").uncheck();
  await ruin.getByLabel("In phase 2").click();
  await shows(refusal(page), "A mechanic needs a phase");
  await ruin.getByLabel("In phase 1").check();
  await tab(page, "Scene");
  await type(page, "Width, yd", "20");
  await shows(refusal(page), /Width, yd: it does not fit Ada \(place: it is outside the arena/);
  assert.deepEqual(await scenarioOf(page), before);
}));

test("the Bot tool places the role that is chosen", () => visit(async (page, mouse) => {
  await press(page, "Bot");
  await page.getByLabel("Class").selectOption("druid");
  const roles = await page.getByRole("combobox", { name: "Role" }).locator("option").evaluateAll((all) => all.map((it) => it.value));
  await page.getByRole("combobox", { name: "Role" }).selectOption(roles[1]);
  await mouse.click([0, -10]);
  assert.equal((await scenarioOf(page)).bots[2].role, roles[1]);
}));
