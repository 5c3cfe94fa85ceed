// Rewinding, comparing, asking why, and following findings.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { centre, drag, load, mouseIn, native, press, report, saved, shows, startSite, step, tab } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const figures = (page, pane) => page.getByRole("region", { name: `Arena, ${pane}` }).locator(".figures");

test("the first visit runs direct calls beside the arbiter, and a link carries both", async () => {
  const { link, expected } = await site.visit(async (page) => {
    await page.waitForFunction(() => arena.report().ticks > 5);
    assert.deepEqual(await page.locator(".arena-title").allTextContents(), ["Direct calls", "With the arbiter"]);
    await step(page, 500);
    await shows(figures(page, "left"), /[1-9]\d* jitters.* in fire/);
    await shows(figures(page, "right"), "0 jitters · 0 deaths");
    await press(page, "Jump to the first difference");
    await shows(page.locator(".notice"), /on the left, and .* on the right/);
    await step(page, 200);
    await press(page, "Overlaid");
    assert.equal(await page.locator("canvas").count(), 1);
    return { link: await page.evaluate(() => arena.link()), expected: await page.locator(".arena-bar").allTextContents() };
  });
  await site.visit(async (page) => {
    for (const text of expected) await shows(page.locator(".arena-bar"), text);
    await press(page, "Keep only the left");
    assert.equal((await saved(page)).settings["movement.mode"], "direct");
  }, { at: link });
});

test("dragging the scrubber rewinds, and an edit there can be compared with the old future", () => site.visit(async (page) => {
  await load(page, "tug-of-war");
  await step(page, 600);
  const old = await report(page);
  const [x, y] = await centre(page.locator(".scrubber .track"));
  await drag(page, [x, y], [x - 300, y]);
  const past = await report(page);
  assert.ok(past.ticks < 400);
  assert.deepEqual(past, native("run", "tug-of-war", "--seconds", String(past.ticks / 20)));

  await mouseIn(page, [48, 30]).drag([19, 4], [0, -10]);
  await press(page, "Compare with the old future");
  await step(page, 600 - past.ticks);
  assert.notEqual((await report(page)).checksum, old.checksum);
  await page.getByRole("heading", { name: "Without the edit" }).click();
  assert.deepEqual(await report(page), old);
}));

test("a finding's mark leads to its bot, tick and cause, and why-not mends it", () => site.visit(async (page) => {
  await load(page, "pitfall-mode-first");
  const [finding] = native("findings", "pitfall-mode-first");
  await page.locator('.mark[data-tip^="Priority inversion"]').click();
  assert.equal((await report(page)).ticks, finding.tick);
  await shows(page.locator(".findings li"), finding.text);

  await tab(page, "Why");
  await shows(page.locator(".sentence"), /Kiting \(175\).*Interrupt \(220\) was refused/);
  await page.getByLabel("Why not another source?").selectOption("Interrupt");
  await shows(page.locator(".why-not"), "It would win at priority 240");
  await press(page, "Try it");
  await shows(page.locator(".why-not"), "It is the one that holds the movement");
}));

test("why-not on a score offers a weight, and trying it changes the choice", () => site.visit(async (page) => {
  await load(page, "#lesson/anatomy-of-a-score");
  for (const name of ["Another attack", "Skip to the end", "Fix it"]) await press(page, name);
  await page.getByRole("button", { name: /^Prismatic Barrier/ }).click();
  await shows(page.locator(".why-not"), /It would win with the \w+ weight at \d+/);
  await press(page, "Try it");
  await shows(page.locator(".scores .chosen"), "Prismatic Barrier");
}));
