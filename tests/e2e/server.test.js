// The scheduler and placement, in the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { assertNear, load, mouseIn, native, press, report, shows, startSite, step, tab, type, unit } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const VOID_ZONE = JSON.parse(readFileSync(new URL("../../www/scenarios/void-zone.json", import.meta.url), "utf8"));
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
  await page.getByLabel("Break Mage on purpose").selectOption("hang");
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
  await shows(page.locator(".world-waited"), /waited 1\.\d s/);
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
    const [x, y] = (await unit(page, "Mage")).at;
    assert.ok(x < 8.75 && Math.hypot(x - 10, y - 12) < 2, `it has slid to ${[x, y]}`);
  }, { at: link });
});

test("a deadlock shows who holds and who waits, and snapshots end it", () => site.visit(async (page) => {
  await load(page, "live-scan");
  await tab(page, "Server");
  await page.evaluate(() => { while (arena.report().metrics.deadlocks === 0) arena.step(1); });
  await shows(page.locator(".locks .in-cycle").first(), /^Main thread.*holds 1 cell, waits for worker \d/);
  await page.getByLabel("Perception mode").selectOption("snapshot");
  await step(page, 1);
  const blocked = async () => (await report(page)).metrics.main_blocked_ms;
  const before = await blocked();
  await step(page, 100);
  assert.deepEqual([await blocked(), await page.locator(".locks").count()], [before, 0]);
}));

test("the queue shows its tiers, and a body its flags", () => site.visit(async (page) => {
  await load(page, "crowded-queue");
  await tab(page, "Server");
  await step(page, 60);
  await shows(page.getByRole("list", { name: "Tasks by tier" }), /Urgent.*3 begun.*Active.*\d\d queued/);
  await load(page, SCENE);
  await mouseIn(page, [80, 56]).click([-20, -10]);
  await tab(page, "Placement");
  await page.getByLabel("Impenetrable").check();
  await page.getByLabel("Missile").check();
  await shows(page.getByRole("tabpanel"), "(player, impenetrable, a missile");
}));

test("the order of calls is changed under the ladder, the tree is drawn in both modes, and overrides are counted", () => site.visit(async (page) => {
  await load(page, { ...VOID_ZONE, settings: { "movement.mode": "direct" } });
  await page.getByLabel("Call order").selectOption("shuffled");
  await shows(page.getByRole("list", { name: "Priority ladder" }), "call 1");
  await step(page, 200);
  await page.getByText("Behaviour tree").click();
  await shows(page.locator(".tree"), /By score.*rotation/);
  await load(page, { ...VOID_ZONE, settings: { "scoring.mode": "ordered" } });
  await step(page, 200);
  await shows(page.locator(".tree"), /By tier.*Survival/);
  await tab(page, "History");
  await shows(page.getByRole("tabpanel"), /Overrides of a lower priority[1-9]/);
}));
