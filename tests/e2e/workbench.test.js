// The card on a brain: its opponent, its attempts, and "What would help?".

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { ROOT, choose, press, scenarioOf, shows, startSite, tab, type, watch } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const card = (page) => page.getByLabel("Did it help?");

async function edit(page, scenario) {
  // A search plays thousands of fights beside the other tests. This limit is for a hang, not for speed.
  page.setDefaultTimeout(400_000);
  await watch(page, scenario);
  await press(page, "Build a brain");
}

// A courier that wins once it shelters, but whose curve for that is flat.
function courier() {
  const { assignment, ...scene } = JSON.parse(readFileSync(path.join(ROOT, "www/lessons/scored-rules.json")));
  assert.ok(assignment);
  scene.brains.courier.rules[1].consider[0].curve = [[0, 0.1]];
  return scene;
}

test("a suggestion can be cancelled, asked for again and applied, and an attempt gone back to", () => site.visit(async (page) => {
  await edit(page, courier());
  await shows(card(page), "Courier0 wins");
  await press(page, "What would help?");
  await card(page).getByRole("button", { name: /Cancel|Close/ }).click();
  await page.waitForTimeout(600);
  await press(page, "What would help?");
  await shows(card(page), /round \d of \d/);
  await shows(card(page), /With “Shelter”'s curve over health going from 1 at 0% to 0 at 100%, it clearly wins more often/);
  await card(page).getByRole("button", { name: "Apply" }).first().click();
  await shows(card(page), "What would help?");
  await card(page).getByText("2 attempts").click();
  await shows(card(page), /2\. “Shelter”'s curve over health .*: won \d+% \(\d+% to \d+%\)/);
  await press(page, "Go back");
  await shows(card(page), "Courier0 wins");
  assert.deepEqual((await scenarioOf(page)).brains.courier.rules[1].consider[0].curve, [[0, 0.1]]);
}));

test("an opponent is chosen or pasted, and drives the other team", () => site.visit(async (page) => {
  await edit(page, "mirror");
  await choose(page, "Opponent", "Champion");
  await shows(card(page), /The default\d+ wins?.*Champion\d+ wins?/s);
  assert.equal((await scenarioOf(page)).bots[3].brain, "the_opponent");

  await choose(page, "Opponent", "A pasted one…");
  await type(page, "Link or file's text", '{"version": 1, "name": "Idler", "sources": []');
  await shows(page.getByRole("alert"), "stops short");
  await type(page, "Link or file's text", '{"version": 1, "name": "Idler", "sources": []}');
  await shows(card(page), /Idler\d+ wins?.*clearly wins more often/s);
}));

test("a target rule offers the other team's bots alone", () => site.visit(async (page) => {
  await edit(page, "mirror");
  await press(page, "+ Add a target rule");
  const offered = await page.getByRole("combobox", { name: "Whom", exact: true }).locator("option").allTextContents();
  assert.deepEqual(offered.filter((it) => /^(Blue|Red) /.test(it)), ["Red warrior", "Red mage", "Red priest"]);
}));

test("a search goes on behind another tab, and the buttons stay under the pointer", () => site.visit(async (page) => {
  await edit(page, courier());
  await shows(card(page), "Courier0 wins");
  const button = (name) => card(page).getByRole("button", { name });
  const place = await button("What would help?").boundingBox();
  await press(page, "What would help?");
  await tab(page, "Decisions");
  await tab(page, "Brain");
  await button("Close").waitFor();
  assert.deepEqual(await button("Close").boundingBox(), place);
  await button("Apply").first().click();

  const closed = await button("2 attempts").boundingBox();
  await button("2 attempts").click();
  await shows(card(page), "Go back");
  assert.deepEqual(await button("2 attempts").boundingBox(), closed);
}));
