// What a first visit shows, and the ways on from it.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { findControls } from "./controls.js";
import { frames, mouseIn, press, reload, report, shows, startSite } from "./harness.js";

const site = await startSite();
after(() => site.stop());

test("it has at most 25 controls, and at least half of it is arena", () => site.visit(async (page) => {
  const tourLinks = await page.locator('a[href^="tour/"]:visible').count();
  for (const tick of [0, 400]) {
    await page.evaluate((it) => arena.seek(it), tick);
    await frames(page);
    const controls = (await findControls(page)).map((it) => it.kind);
    assert.ok(controls.length + tourLinks <= 25, controls.join("\n"));
  }
  const areas = await page.locator("canvas").evaluateAll((all) => all.map((it) => it.clientWidth * it.clientHeight));
  assert.ok(areas[0] + areas[1] >= (1440 * 900) / 2, String(areas));
  assert.doesNotMatch(await page.locator("body").innerText(), /threat|kiting|mana|healer/i);
}));

test("a click on the robot opens the panels, as the button does", () => site.visit(async (page) => {
  await page.getByRole("button", { name: "Ask the robot why" }).dblclick();
  await shows(page.locator(".in-brief"), "Robot");
  await shows(page.locator(".picker"), "Robot and fire");

  await reload(page);
  assert.equal(await page.locator("aside").count(), 0);
  await page.evaluate(() => arena.seek(0));
  await press(page, "Show");
  await press(page, "Fit the arena");
  await page.keyboard.press("Escape");
  const robot = (await report(page)).units.find((it) => it.name === "Robot");
  await mouseIn(page, [50, 44]).click(robot.at);
  await shows(page.locator(".in-brief"), "Robot");
}, { reducedMotion: "reduce" }));
