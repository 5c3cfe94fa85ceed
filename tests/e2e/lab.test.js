// The lab: files, batches, learning, and the console.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { download, load, native, press, reload, report, saved, shows, startSite, step, type } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const CONF = "Motd = Grüße\r\nPlayerbot.AI.Weighting.DamageWeight = 170 # mine\r\nPlayerbot.AI.Weighting.SurvivalWieght = 1\r\n[Movement.Arbiter]\r\nEnable = 0\r\n";
const SLOW = { timeout: 120_000 };

test("a conf file is imported and compared with the defaults; the worst run opens, and the file is exported", () => site.visit(async (page) => {
  await load(page, "void-zone");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open file…")]);
  await chooser.setFiles({ name: "playerbots.conf", mimeType: "text/plain", buffer: Buffer.from(CONF, "latin1") });
  await shows(page.locator(".notes"), /3Playerbot\.AI\.Weighting\.SurvivalWieght.*Did you mean/);
  assert.deepEqual(await download(page, "My file, with the changes"), Buffer.from(CONF, "latin1"));

  await press(page, "Compare");
  await type(page, "Seeds", "8");
  await type(page, "Seconds", "30");
  await press(page, "Run");
  await page.getByRole("row", { name: /^Deaths in fire.*Worse: \+/ }).waitFor(SLOW);
  const batch = JSON.parse(await download(page, "Export JSON"));
  assert.deepEqual(batch.runs, native("batch", "void-zone", "--seeds", "8", "--seconds", "30").runs);
  assert.equal((await download(page, "Export CSV")).toString().trim().split("\n").length, 17);

  const most = Math.max(...batch.variants[0].runs.map((run) => run.metrics.deaths));
  await page.getByRole("list", { name: "Runs" }).getByRole("button").first().click();
  await page.evaluate(() => arena.seek(600));
  assert.equal((await report(page)).checksum, batch.variants[0].runs.find((run) => run.metrics.deaths === most).checksum);

  await press(page, "Back to my work");
  await press(page, "Settings");
  await page.getByLabel(/movement\.mode/).selectOption("arbiter");
  for (const name of ["Close", "Lab", "Files", "Use the server's curve"]) await press(page, name);
  await shows(page.locator(".lab .caution"), "no key for scoring.curve");
  assert.deepEqual(await download(page, "My file, with the changes"), Buffer.from(CONF.replace("Enable = 0", "Enable = 1"), "latin1"));
}));

test("no worker starts until a batch starts, and cancelling ends them", () => site.visit(async (page) => {
  assert.deepEqual(page.workers(), []);
  for (const name of ["Lab", "Sweep", "Run"]) await press(page, name);
  await shows(page.locator(".progress"), /^[1-9]\d* of 1000 runs/);
  const closed = page.workers().map((worker) => new Promise((done) => worker.once("close", done)));
  assert.ok(closed.length >= 2);
  await press(page, "Cancel");
  await Promise.all(closed);
}));

test("the tuning lesson is passed with the tuner's weights", () => site.visit(async (page) => {
  await load(page, "#lesson/tuning");
  for (const name of ["Only that they work on those eight", "Skip to the end", "Fix it", "Open the tuner", "Run"]) await press(page, name);
  await page.locator(".gain", { hasText: "Better" }).waitFor(SLOW);
  for (const name of ["Apply", "Close", "Check"]) await press(page, name);
  await shows(page.locator(".verdict"), "Passed");
}));

test("a correction changes the choice once it is applied, and can be undone", () => site.visit(async (page) => {
  await load(page, "#lesson/anatomy-of-a-score");
  const scene = await saved(page);
  delete scene.assignment;
  await load(page, scene);
  await step(page, 37);
  await page.getByRole("button", { name: /^Prismatic Barrier/ }).click();
  await press(page, "Teach it to choose this");
  await shows(page.locator(".corrections"), /Mage should use Prismatic Barrier.*Agreed/);
  await press(page, "Apply");
  await shows(page.locator(".lab"), "the bots make the agreed choices");
  await press(page, "Undo these weights");
  await press(page, "Close");
  assert.deepEqual(await saved(page), scene);
  for (const name of ["Lab", "Apply", "Close"]) await press(page, name);
  await step(page, 100);
  await page.locator('.cast[data-tip^="Prismatic Barrier"]').first().waitFor();

  await reload(page);
  await press(page, "Lab");
  await shows(page.locator(".corrections"), /Prismatic Barrier.*Agreed/);
  await load(page, "dungeon");
  assert.equal(await page.locator(".corrections").count(), 0);
}));

test("the console completes, remembers, sets a weight and logs", () => site.visit(async (page) => {
  await load(page, "tug-of-war");
  await page.keyboard.press("`");
  const [command, log] = [page.getByLabel("Command"), page.getByRole("log")];
  for (const start of ["p", "m", "d", "p"]) {
    await command.pressSequentially(start);
    await command.press("Tab");
  }
  await command.press("Enter");
  await step(page, 10);
  await shows(log, "0.20 s  Puppet: loot (40) lower_priority");
  await type(page, "Command", ".bot weights set healer groupprotection 2.5");
  assert.deepEqual((await saved(page)).events.filter((it) => it.do === "set").map((it) => it.value), [2.5]);
  await type(page, "Command", ".playerbot movement stats");
  await shows(log, /mean \d+\.\d+ µs, p95/);
  await command.press("ArrowUp");
  await command.press("ArrowUp");
  assert.equal(await command.inputValue(), ".bot weights set healer groupprotection 2.5");
}));
