// The Tournament bench.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { deflateRawSync } from "node:zlib";

import { chooseFile, download, drop, native, press, reload, report, shows, startSite, typeOnly, watch } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const brain = (name) => JSON.stringify({ version: 1, name, settings: { "scoring.weight.damage": 300 } });
const linkTo = (name) => `${site.address}#brain1.${deflateRawSync(brain(name)).toString("base64url")}`;
const withoutSources = ({ ranking, meetings }) => [ranking.map((it) => ({ ...it, source: null })), meetings];

test("the page ranks as the command line does, tells of a damaged entry, replays a cell, and outlasts a reload", () => site.visit(async (page) => {
  page.setDefaultTimeout(90_000);
  await watch(page, "mirror");
  for (const name of ["Lab", "Tournament"]) await press(page, name);
  for (const box of await page.getByRole("group", { name: "Brains" }).getByRole("checkbox").all()) await box.uncheck();
  await press(page, "Run");
  await shows(page.locator(".notice"), "needs 2 or more");

  await page.getByRole("checkbox", { name: "Rookie" }).check();
  await page.getByLabel("More brains").fill(`${linkTo("<i>First</i>")}\n\n${linkTo("Cut").slice(0, -20)}`);
  await chooseFile(page, "Add files…", "second.brain.json", Buffer.from(brain("Second")));
  await page.getByRole("button", { name: "Remove second.brain.json" }).waitFor();
  await typeOnly(page, "Seeds", "3");
  await press(page, "Run");
  const rows = page.getByRole("table", { name: "Ranking" }).getByRole("row");
  await shows(rows, /^1=.*<i>First<\/i>/);
  await shows(page.locator(".caution"), /pasted:3.*cut short/);
  const expected = native("tournament", "mirror", linkTo("Second"), "rookie", linkTo("<i>First</i>"), "--seeds", "3", "--threads", "1");
  assert.deepEqual(withoutSources(JSON.parse(await download(page, "Export JSON"))), withoutSources(expected));

  await reload(page);
  await press(page, "Lab");
  await page.getByRole("button", { name: /^Rookie against Second/ }).click();
  await page.evaluate(() => arena.seek(3600));
  const [, seed, blue, red] = (await page.locator(".banner.viewing").textContent()).match(/Seed (\d)\. In blue: (\w+), against (\w+)/);
  assert.deepEqual([blue, red].sort(), ["Rookie", "Second"]);
  const { runs } = expected.meetings.find((it) => it.blue === blue && it.red === red);
  assert.deepEqual((await report(page)).outcome, runs[seed - 1].outcome);
}));

test("several dropped files all play, and elsewhere they are refused aloud", () => site.visit(async (page) => {
  const files = { "a.brain.json": brain("A"), "b.brain.json": brain("B") };
  await watch(page, "mirror");
  await drop(page, files);
  await shows(page.locator(".notice"), "Drop one file at a time");
  for (const name of ["Lab", "Tournament"]) await press(page, name);
  await drop(page, files);
  for (const name of Object.keys(files)) await page.getByRole("button", { name: `Remove ${name}` }).waitFor();
}));
