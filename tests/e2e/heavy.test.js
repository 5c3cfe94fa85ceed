// Scenes that are within the format's limits, and far too much for one tick.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { swarm } from "./bench/scenes.js";
import { build, frames, pack, press, reload, report, saved, shows, startSite, step, tab, type } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const crowd = { name: "Monk", class: "monk", at: [0, 0], count: 32_000 };
const link = (scenario, tick = 0) => ({ at: site.address + pack({ scenario: { version: 1, ...scenario }, tick }) });

test("a crowd that is too dense to play opens, says why it stands still, and is edited and saved", () => site.visit(async (page) => {
  await shows(page.getByRole("alert"), /not played beyond 0\.00 s.*the limit is 4000000/);
  await press(page, "Dismiss");
  await press(page, "Play");
  await shows(page.getByRole("alert"), "not played beyond");
  await shows(page.locator(".play"), "Play");
  await assert.rejects(step(page, 1), /too close together/);

  await build(page);
  await tab(page, "Scene");
  await type(page, "Title", "Crush");
  await reload(page);
  assert.equal((await saved(page)).title, "Crush");
}, link({ bots: [crowd] }, 50)));

test("a fight is played up to the arrival of such a crowd, and no further", () => site.visit(async (page) => {
  await shows(page.getByRole("alert"), "not played beyond 1.00 s");
  assert.equal((await report(page)).ticks, 20);
}, link({ bots: [{ name: "Ada", at: [9, 9] }], events: [{ at_ms: 1000, do: "place", bot: crowd }] }, 100)));

test("bots get out of hundreds of hazards that lie on each other", () => site.visit(async (page) => {
  await step(page, 40);
  assert.ok((await report(page)).units.every((it) => Math.hypot(...it.at) > 5));
}, link({ repeat: { count: 150, spacing: 0 }, bots: [{ name: "Ada", at: [0, 0] }], hazards: [{ at: [0, 0], radius: 5, warn_ms: 5000 }] })));

test("play in a crowd whose ticks span frames stops on a whole tick of the same fight", () => site.visit(async (page) => {
  const scenario = swarm(10_000);
  await page.evaluate((it) => arena.load(it), scenario);
  const clock = () => report(page).then(({ ticks, checksum }) => ({ ticks, checksum }));
  for (let stop = 0; stop < 3; stop++) {
    await page.evaluate(() => arena.play());
    // Counts that differ, so that play is stopped after either half.
    for (let turn = 0; turn < 4; turn++) await frames(page);
    await page.evaluate((more) => more && new Promise(requestAnimationFrame), stop % 2);
    await page.evaluate(() => arena.pause());
  }
  const played = await clock();
  assert.ok(played.ticks > 0);
  await page.evaluate((it) => ["void-zone", it].forEach((each) => arena.load(each)), scenario);
  await step(page, played.ticks);
  assert.deepEqual(await clock(), played);
}));
