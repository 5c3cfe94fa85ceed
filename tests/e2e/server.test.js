// The scheduler and placement, in the page.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { assertNear, load, mouseIn, native, press, report, shows, startSite, step, tab, type, unit } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const SCENE = {
  version: 1,
  arena: { width: 80, height: 56 },
  bots: [{ name: "Mage", class: "mage", at: [-20, -10] }],
  walls: [{ from: [11, 2], to: [11, 22] }],
};

test("a bot is given a hang, is removed by the watchdog, and reconnects", () => site.visit(async (page) => {
  await load(page, SCENE);
  await step(page, 10);
  await tab(page, "Server");
  await page.getByLabel("Mage's fault").selectOption("hang");
  await step(page, 5);
  await page.locator(".pool-rows .hung").waitFor();
  await step(page, 10);
  await shows(page.getByRole("list", { name: "Removed bots" }), "Mage, at 1.00 s: the watchdog");
  await press(page, "Reconnect");
  await press(page, "Hang a worker");
  await step(page, 40);
  const { metrics, units } = await report(page);
  assert.deepEqual([metrics.bots_removed, metrics.workers_lost, units.length], [1, 2, 1]);
}));

test("the table of strategies is the command line's, and the barrier holds playback up", () => site.visit(async (page) => {
  await load(page, "server");
  await tab(page, "Server");
  await press(page, "Run all six strategies");
  await page.locator("table[aria-busy=false]").waitFor({ timeout: 60_000 });
  const cells = await page.getByRole("row", { name: /^Updates observed/ }).getByRole("cell").allTextContents();
  assert.deepEqual(cells.map(Number), Object.values(native("strategies", "server", "--seconds", "30")).map((it) => it.updates_observed));
  await press(page, "Close");

  await page.getByLabel("Strategy").selectOption("barrier");
  await step(page, 130);
  await shows(page.locator(".outcome.blocked"), /waited 1\.\d s/);
}));

test("a drag into an unloaded cell waits, goes stale, and is placed anew; a link carries the wait", async () => {
  const link = await site.visit(async (page) => {
    await load(page, SCENE);
    const mouse = mouseIn(page, [80, 56]);
    await press(page, "Cell");
    await mouse.click([5, 5]);
    await press(page, "Select");
    await mouse.drag([-20, -10], [10, 12]);
    assertNear((await unit(page, "Mage")).at, [-20, -10]);
    await shows(page.getByRole("list", { name: "Waiting placements" }), /Waiting for its cell.*seal is \(2, 1\).*0x7F7F0001/);
    await type(page, "Spawn scale", "5");
    await shows(page.getByRole("list", { name: "Waiting placements" }), "its command is stale");
    return page.evaluate(() => arena.link());
  });
  await site.visit(async (page) => {
    await tab(page, "Placement");
    await press(page, "Load the cell");
    await shows(page.locator(".stories"), /refused: the unit's description has changed.*Committed.*sliding/);
    assertNear((await unit(page, "Mage")).at, [8.7, 12]);
  }, { at: link });
});
