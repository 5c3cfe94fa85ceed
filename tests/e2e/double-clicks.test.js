// A double click does a thing once.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { centre, frames, load, press, pressAll, report, scenarioOf, shows, startSite, tab, type, watch } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const button = (page, name) => page.getByRole("button", { name, exact: true }).first();

// With the pause of a hand, in which the page changes under the pointer.
async function doubleClick(page, locator) {
  await locator.hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await frames(page);
  }
}

test("it deletes one piece of work, and every deleted piece can be put back", () => site.visit(async (page) => {
  for (const title of ["One", "Two", "Three"]) {
    await load(page, "empty");
    await tab(page, "Scene");
    await type(page, "Title", title);
  }
  await press(page, "Saved work");
  const crosses = page.getByRole("button", { name: /^Delete:/ });
  await doubleClick(page, crosses.first());
  assert.equal(await crosses.count(), 2);
  await crosses.first().focus();
  for (let held = 0; held < 3; held += 1) {
    await page.keyboard.down("Enter");
    await frames(page);
  }
  await page.keyboard.up("Enter");
  assert.equal(await crosses.count(), 1);
  for (const count of [2, 3]) {
    await doubleClick(page, button(page, "Put it back"));
    assert.equal(await crosses.count(), count);
  }
}));

test("it adds or removes one rule, adds one point, and starts one run", () => site.visit(async (page) => {
  await watch(page, "void-zone");
  await press(page, "Build a brain");
  const rules = async () => (await scenarioOf(page)).brains.mine.rules.length;
  await doubleClick(page, button(page, "+ Add a rule"));
  assert.equal(await rules(), 1);
  await pressAll(page, "+ Add a rule", "+ Add a rule");
  await page.locator("button.rule-head").first().click();
  await doubleClick(page, button(page, "Remove"));
  assert.equal(await rules(), 2);
  await page.locator(".ability .opener").first().click();
  const points = page.locator(".ability").getByRole("slider");
  const before = await points.count();
  await doubleClick(page, button(page, "Add a point"));
  assert.equal(await points.count(), before + 1);

  await pressAll(page, "Lab", "Sweep");
  await doubleClick(page, button(page, "Run"));
  await shows(page.locator(".progress:visible"), "of 1000 runs");
}));

test("it places one bot, also through a dialog that closes, but steps twice", () => site.visit(async (page) => {
  await load(page, "empty");
  await press(page, "Bot");
  await page.mouse.dblclick(...(await centre(page.locator("canvas"))));
  await press(page, "Glossary");
  await doubleClick(page, button(page, "Close"));
  await doubleClick(page, button(page, "Step"));
  const { units, ticks } = await report(page);
  assert.deepEqual([units.length, ticks], [1, 2]);
}));

test("it follows a link of the manual once, although the page is slow to come", () => site.visit(async (page) => {
  await press(page, "Manual");
  await page.route("**/docs/*.md", (route) => setTimeout(() => route.continue(), 200));
  await page.locator('.manual a[href="docs/scenarios.md"]').dblclick();
  await shows(page.locator(".manual"), "A scenario is a JSON file");
}));
