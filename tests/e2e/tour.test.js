// The tour in a browser. What each figure shows is tested natively, in www/tour.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import axe from "axe-core";

import { assertAccessible, centre, flick, ready, ROOT, shows, startSite } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const visit = (use, options) => site.visit(use, { at: `${site.address}tour/`, until: started, ...options });
const started = (page) => page.locator("#broken-seal .caption:not(:empty)").waitFor();
const says = (page, figure, words) => shows(page.locator(`#${figure} .caption`), words);

test("it is light, and its prose reads without its code", () => visit(async (page) => {
  const folder = path.join(ROOT, "dist/tour");
  const bytes = readdirSync(folder).reduce((sum, name) => sum + gzipSync(readFileSync(path.join(folder, name))).length, 0);
  assert.ok(bytes <= 250_000, `${bytes} bytes`);
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map((it) => it.name));
  assert.deepEqual(fetched.filter((it) => !it.startsWith(page.url())), []);

  await page.route("**/*.wasm", (route) => route.abort());
  await page.reload();
  await shows(page.getByRole("alert"), "could not be loaded");
  const words = (await page.locator("main").innerText()).split(/\s+/).length;
  assert.ok(words > 800 && words <= 1500, `${words} words`);
}, { expectedProblem: /ERR_FAILED/ }));

for (const colorScheme of ["dark", "light"]) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, () => visit(async (page) => {
    await page.evaluate(axe.source);
    for (const summary of await page.locator("summary").all()) await summary.click();
    await assertAccessible(page, "the tour");
  }, { colorScheme, reducedMotion: "reduce" }));
}

// With reduced motion, so that each key has its outcome at once.
test("every figure works by keyboard alone", () => visit(async (page) => {
  async function use(figure, name, key, times = 1) {
    const control = page.locator(`#${figure}`).getByLabel(name, { exact: true }).or(page.locator(`#${figure} button`, { hasText: name }));
    for (let tabs = 0; !(await control.evaluate((it) => it === document.activeElement)); tabs++) {
      assert.ok(tabs < 15, `Tab does not reach ${name}`);
      await page.keyboard.press("Tab");
    }
    for (let count = 0; count < times; count++) await page.keyboard.press(key);
  }
  await use("two-wishes", "The fire", "ArrowLeft", 12);
  await use("two-wishes", "Last call wins", "ArrowRight");
  await says(page, "two-wishes", "210 beats 100");
  await use("wrong-numbers", "Keep-out zone", "Space");
  await says(page, "wrong-numbers", "waits there");
  await use("fixed-list", "The coin", "ArrowRight", 10);
  await use("fixed-list", "Battery", "PageDown", 3);
  await says(page, "fixed-list", "Silly");
  await use("curves", "The bend of the curve", "ArrowUp", 3);
  await says(page, "curves", "recharges");
  await use("dithering", "Margin", "ArrowRight", 3);
  await use("deadlock", "Step Blue", "Enter");
  await use("deadlock", "Step Violet", "Enter", 2);
  await says(page, "deadlock", "waits for a lock");
  await use("ghost", "Time between copies", "End");
  await says(page, "ghost", "ghost");
  await use("hang", "Hang one robot", "Enter");
  await says(page, "hang", "has stopped");
  await use("lost-workers", "Hang one robot", "Enter", 3);
  await says(page, "lost-workers", "Every worker is stuck");
  for (const step of ["1.", "2.", "3."]) await use("old-order", step, "Enter");
  await says(page, "old-order", "The old order lands");
  for (const step of ["1.", "2.", "3."]) await use("broken-seal", step, "Enter");
  await says(page, "broken-seal", "has arrived");
}, { reducedMotion: "reduce" }));

test("on a phone a finger drags and taps, and nothing is too wide or moves the page", () => visit(async (page) => {
  const height = () => page.evaluate(() => document.documentElement.scrollHeight);
  const before = await height();
  const fire = page.getByRole("slider", { name: "The fire" });
  await fire.scrollIntoViewIfNeeded();
  await flick(page, await centre(fire), [-145, 0]);
  await says(page, "two-wishes", "It is burning");
  await page.locator("#fixed-list svg").tap({ position: { x: 350, y: 20 } });
  await shows(page.locator("#fixed-list svg"), "takes 68%");

  const overflowing = () => page.locator("html, .code li").evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent));
  for (const control of await page.locator("figure :is(button, input)").all()) {
    await control.tap();
    assert.deepEqual([await overflowing(), await height()], [[], before]);
  }
}, { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true }));

test("a figure runs only on screen, and not while the tour is paused", () => visit(async (page) => {
  async function moves() {
    const picture = () => page.locator("#hang svg").innerHTML();
    const before = await picture();
    await page.waitForTimeout(400);
    return before !== (await picture());
  }
  assert.equal(await moves(), false);
  await page.getByRole("link", { name: "4 Waiting" }).click();
  assert.equal(await moves(), true);
  await page.getByLabel("Pause").check();
  assert.equal(await moves(), false);
}));

test("the sandbox leads to the tour, and the tour to a lesson and to the manual", () => site.visit(async (page) => {
  await page.getByRole("link", { name: "Take the ten-minute tour" }).click();
  await page.locator("#waiting .onward a").click();
  await ready(page);
  await shows(page.locator(".task"), "Lesson 15");
  await page.goBack();
  await page.getByRole("link", { name: "The library" }).click();
  await shows(page.getByRole("dialog"), "Using the library in your own game");
}));
