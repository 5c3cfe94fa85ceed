// Nothing covers, crowds or cuts off anything else.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { PNG } from "pngjs";

import { frames, load, press, report, shows, startSite, step, tab, watch } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const PHONE = { viewport: { width: 390, height: 844 } };
const LONG = "Sir Reginald_Featherstonehaugh_the_Third_of_Upper_Throckmorton_and_Elsewhere";
const SHORT_FIGHT = { version: 1, bots: [{ name: LONG, class: "mage", at: [0, 0] }], enemies: [{ name: "Rat", at: [9, 0], max_health: 200 }] };

const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
const boxes = (locator) => locator.evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));

// The boxes of the lines of text that show in an element.
const textBoxes = (locator) => locator.evaluate((root) => {
  const [texts, found] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
  while (texts.nextNode()) {
    const [range, { parentElement, data }] = [document.createRange(), texts.currentNode];
    if (!data.trim() || !parentElement.checkVisibility() || parentElement.closest("select, svg")) continue;
    range.selectNode(texts.currentNode);
    for (const { left, right, top, height } of range.getClientRects()) {
      let limit = right;
      for (let it = parentElement; it !== root; it = it.parentElement) {
        if (getComputedStyle(it).overflowX !== "visible") limit = Math.min(limit, it.getBoundingClientRect().right);
      }
      // Only the letters' middle, since lines may be set closer than a font is high.
      if (limit > left) found.push({ data, left, right: limit, top: top + height / 4, bottom: top + (3 * height) / 4 });
    }
  }
  return found;
});

test("a notice leaves the arena free", () => site.visit(async (page) => {
  await load(page, "dungeon");
  await press(page, "Console");
  await page.evaluate(() => (location.hash = "#v1.broken"));
  await shows(page.locator(".notice"), "Nothing was opened");
  const [[notice], [arena]] = [await boxes(page.locator(".notice")), await boxes(page.locator("canvas"))];
  assert.ok(!overlap(notice, arena));
}));

for (const query of ["", "?large"]) {
  test(`a long name breaks no panel, and no rows overlap${query && " under large text"}`, () => site.visit(async (page) => {
    await load(page, SHORT_FIGHT);
    await step(page, 20);
    for (const name of ["Decisions", "Targets", "History", "Edit", "Scene", "Brain"]) {
      await tab(page, name);
      await frames(page);
      const panel = page.locator("aside");
      const [[frame], texts] = [await boxes(panel), await textBoxes(page.getByRole("tabpanel"))];
      assert.deepEqual(texts.filter((it) => it.right > frame.right).map((it) => it.data), [], name);
      assert.deepEqual(texts.filter((it, index) => texts.slice(0, index).some((other) => other.data !== it.data && overlap(it, other))).map((it) => it.data), [], name);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
    }
  }, { at: site.address + query }));
}

test("the result card's headings stand apart", () => site.visit(async (page) => {
  await watch(page, SHORT_FIGHT);
  await step(page, 300);
  const headings = await textBoxes(page.locator(".outcome thead"));
  assert.equal(headings.length, 5);
  for (const [index, heading] of headings.slice(1).entries()) assert.ok(heading.left - headings[index].right >= 6, heading.data);
}));

test("on a phone, every frame of a party and of a raid has its name", () => site.visit(async (page) => {
  for (const scene of ["dungeon", "raid"]) {
    await watch(page, scene);
    const names = await boxes(page.locator(".party li b"));
    assert.ok(names.length >= 5 && names.every((it) => it.width >= 24 && it.height >= 8), scene);
  }
}, PHONE));

test("the pool's chart has as much ink for waiting as the main thread has waited", () => site.visit(async (page) => {
  await load(page, "server");
  await tab(page, "Server");
  await page.getByLabel("Strategy").selectOption("barrier");
  await step(page, 10);
  await page.addStyleTag({ content: ".pool-rows > div, .pool-rows i { background: #000 !important; border: 0 !important }"
    + ".pool-rows i.blocked { background: #fff !important; z-index: 1 }" });
  await frames(page);
  const { width, height, data } = PNG.sync.read(await page.locator(".pool-rows > div").first().screenshot());
  const line = Array.from({ length: width }, (_, x) => data[4 * (width * (height >> 1) + x)] / 255);
  const drawn = line.reduce((sum, it) => sum + it) / width;
  const waited = (await report(page)).metrics.main_blocked_ms;
  assert.ok(waited > 0 && Math.abs(drawn - waited / (waited + 500)) < 0.01, `${drawn} of the row, for ${waited} ms`);
}));
