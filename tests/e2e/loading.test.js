// The page comes in two parts: the first fight, and then all the rest.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { firstLoad, frames, load, pack, press, ready, scenarioOf, shows, startSite, tab, type } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const FIRST_LOAD_BYTES = 1_300_000;
const DEFERRED = "**/deferred-*.wasm";
const clock = (page) => page.getByRole("region", { name: "Time controls" });

// Holds the deferred part back until the returned function is called.
async function holdBack(page) {
  let release;
  const released = new Promise((done) => (release = done));
  await page.route(DEFERRED, async (route) => {
    await released;
    await route.continue();
  });
  return release;
}

test("the first fight plays, pauses and explains itself before the rest has come, within the budget", () => site.visit(async (page) => {
  const release = await holdBack(page);
  await page.reload();
  await shows(clock(page), /[1-9]\.\d\d s/);
  const { first, deferred } = await firstLoad(page);
  assert.ok(deferred === 0 && first > 500_000 && first <= FIRST_LOAD_BYTES, `${first} bytes`);
  await press(page, "Pause");
  await press(page, "Ask the robot why");
  await shows(page.locator(".in-brief"), "Robot");

  await press(page, "Learn");
  await shows(page.getByRole("dialog"), "Loading");
  release();
  await shows(page.locator(".lessons"), "The priority ladder");
}));

test("a link plays without the rest, and a lesson's link waits for it", async () => {
  const link = pack({ scenario: { version: 1, title: "Linked", bots: [{ name: "Ada", at: [0, 0] }] } });
  for (const [address, part, text] of [[link, ".picker", "Linked"], ["#lesson/first-rule", ".task", "Predict"]]) {
    await site.visit(async (page) => {
      const release = await holdBack(page);
      await page.goto(`${site.address}blank`);
      await page.goto(site.address + address);
      await shows(address === link ? page.locator(part) : page.locator(".notices"), address === link ? text : "Loading");
      release();
      await shows(page.locator(part), text);
    });
  }
});

test("a part that fails to load says so, can be tried again, and loses nothing", () => site.visit(async (page) => {
  await load(page, "empty");
  await tab(page, "Scene");
  await type(page, "Title", "Mine");
  await page.route(DEFERRED, (route) => route.fulfill({ contentType: "text/html", body: "<h1>Not here</h1>" }));
  for (const again of [() => page.reload(), () => page.reload(), () => press(page, "Try again")]) {
    await again();
    await frames(page);
    await shows(page.getByRole("alert"), "could not be loaded");
    await shows(page.locator(".picker"), "Mine");
  }
  await page.unroute(DEFERRED);
  await page.getByRole("button", { name: "Try again" }).dblclick();
  await ready(page);
  assert.equal((await scenarioOf(page)).title, "Mine");
  await press(page, "Undo");
  assert.notEqual((await scenarioOf(page)).title, "Mine");
}, { expectedProblem: /MIME type/ }));

test("a tab outlives a new deployment, since it fetches no more code", () => site.visit(async (page) => {
  await page.context().route(`${site.address}**`, (route) => route.fulfill({ status: 404 }));
  await load(page, "void-zone");
  await press(page, "Lab");
  await type(page, "Seeds", "2");
  await shows(page.locator(".result-caption"), "seeds 1 to 2");
}));
