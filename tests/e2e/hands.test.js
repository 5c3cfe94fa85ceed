// The keyboard keeps its place, and a finger can do what a mouse can.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { centre, flick, focused, frames, load, press, report, scenarioOf, shows, startSite, type } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

test("the focus goes on when Watch ends, when a row moves, and when an assignment is attached", () => site.visit(async (page) => {
  await page.locator(".guess").first().click();
  await page.getByLabel("Speed").selectOption("16");
  await page.getByRole("button", { name: "Skip to the end" }).focus();
  await shows(page.locator(".ending"), "Fix it");
  await frames(page);
  assert.equal(await focused(page), "Fix it");

  await load(page, "void-zone");
  for (const number of ["1", "254"]) {
    await type(page, "Priority of Kiting", number);
    await frames(page);
    assert.equal(await focused(page), "Priority of Kiting");
  }

  for (const name of ["Share", "As an assignment"]) await press(page, name);
  await page.getByRole("button", { name: "Attach an assignment" }).press("Enter");
  await frames(page);
  assert.ok(await page.evaluate(() => document.activeElement.closest(".assignment") !== null));
}, { at: `${site.address}#lesson/last-call-wins` }));

test("on a phone nothing covers Play, and no control is too small for a finger", () => site.visit(async (page) => {
  await load(page, "void-zone");
  await page.getByRole("button", { name: "Bot", exact: true }).tap();
  await frames(page);
  const strip = await page.locator(".tool-options").boundingBox();
  for (const other of ["canvas", ".toolbar", ".play"]) {
    const box = await page.locator(other).boundingBox();
    assert.ok(box.y >= strip.y + strip.height - 1 || box.y + box.height <= strip.y + 1, other);
  }
  const small = await page.locator("button, select, input, summary").evaluateAll((all) =>
    all.filter((it) => it.offsetHeight > 0 && it.offsetHeight < 24).map((it) => it.outerHTML));
  assert.deepEqual(small, []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
}, PHONE));

test("a pinch with the Bot tool places nothing", () => site.visit(async (page) => {
  await load(page, "empty");
  await page.getByRole("button", { name: "Bot", exact: true }).tap();
  const [x, y] = await centre(page.locator("canvas"));
  const screen = await page.context().newCDPSession(page);
  const touch = (kind, ...offsets) => screen.send("Input.dispatchTouchEvent", { type: kind, touchPoints: offsets.map((it, id) => ({ x: x + it, y, id })) });
  await touch("touchStart", -20);
  await touch("touchStart", -20, 20);
  await touch("touchMove", -60, 60);
  await touch("touchEnd");
  assert.equal((await scenarioOf(page)).bots, undefined);
}, PHONE));

for (const [what, scene, selector, way] of [
  ["the arena", "void-zone", "canvas", [120, 0]],
  ["the timeline", "void-zone", ".lane .track", [-90, 0]],
  ["a row of the priorities", "void-zone", ".ladder .handle", [0, 90]],
  ["a curve's point", "#lesson/take-cover", ".curve .point .knob", [90, 0]],
]) {
  test(`the tap after a flick of ${what} counts`, () => site.visit(async (page) => {
    await load(page, scene);
    const dragged = page.locator(selector).first();
    await dragged.scrollIntoViewIfNeeded();
    await flick(page, await centre(dragged), way);
    await page.getByRole("button", { name: "Play", exact: true }).tap();
    await page.getByRole("button", { name: "Pause", exact: true }).waitFor();
  }, PHONE));
}

test("a finger that moves up from the timeline scrolls the page", () => site.visit(async (page) => {
  await load(page, "void-zone");
  await flick(page, await centre(page.locator(".lane .track")), [0, -150]);
  await page.waitForFunction(() => [...document.querySelectorAll("*")].some((it) => it.scrollTop > 100 && it.querySelector(".timeline")));
}, PHONE));

for (const [browser, prepare] of Object.entries({
  "this browser": undefined,
  "one whose rectangles leave out the zoom": () => {
    const real = Element.prototype.getBoundingClientRect;
    Element.prototype.getBoundingClientRect = function () {
      const [box, zoom] = [real.call(this), this.currentCSSZoom];
      return new DOMRect(box.x / zoom, box.y / zoom, box.width / zoom, box.height / zoom);
    };
  },
})) {
  test(`with large text, a click on the lane finds its tick in ${browser}`, () => site.visit(async (page) => {
    await load(page, "empty");
    await page.mouse.click(...(await centre(page.locator(".lane .track"))));
    const { ticks } = await report(page);
    assert.ok(Math.abs(ticks - 600) <= 2, `tick ${ticks}`);
  }, { at: `${site.address}?large`, prepare }));
}
