// A result carries its inputs, and the imported file is one layer.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { download, load, press, reload, report, scenarioOf, shows, startSite, type } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const KEY = "Playerbot.AI.Weighting";
const SLOW = { timeout: 120_000 };
const status = (page) => page.locator(".lab [role=status]");
const sides = (page) => page.getByRole("list", { name: "The two sides" });

async function drop(page, name, text) {
  await page.evaluate(([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  }, [name, text]);
}

async function run(page, bench) {
  await press(page, bench);
  await type(page, "Seconds", "10");
  await page.getByRole("button", { name: "Run", exact: true }).waitFor(SLOW);
  await type(page, "Seeds", "4");
  await page.locator(".result-caption", { hasText: "seeds 1 to 4, 10 s each" }).waitFor(SLOW);
}

test("a server owner drops a file, compares, opens a run, edits the file, drops it again, changes scenario, reloads and exports", () => site.visit(async (page) => {
  await load(page, "void-zone");
  await drop(page, "playerbots.conf", `${KEY}.Enable = 0\n${KEY}.DamageWeight = 400\n${KEY}.SurvivalWeight = 260\n`);
  await shows(page.getByRole("note"), "no weight matters");
  await press(page, "Turn scoring on");
  await run(page, "Compare");
  await shows(sides(page), /A Without the imported file.*B .*Damage weight = 400/);
  const [first, work] = [await download(page, "Export JSON"), await scenarioOf(page)];
  assert.match((await download(page, "Export CSV")).toString(), /,Without the imported file,1,/);

  await page.getByRole("list", { name: "Runs" }).getByRole("button", { name: /^Without the imported file, seed 3/ }).click();
  await shows(page.locator(".banner.viewing"), "Seed 3. On the left: Without the imported file");
  await page.evaluate(() => arena.seek(200));
  assert.equal((await report(page)).checksum, JSON.parse(first).runs[2].checksum);
  await press(page, "Lab");
  assert.deepEqual(await scenarioOf(page), work);
  assert.deepEqual(await download(page, "Export JSON"), first);

  const edited = `${KEY}.Enable = 1\n# ${KEY}.DamageWeight = 400\n${KEY}.SurvivalWeight = 280\n`;
  await drop(page, "playerbots.conf", edited);
  await shows(status(page), "2 applied");
  assert.deepEqual((await scenarioOf(page)).settings, { "bots.resurrect": false, "scoring.weight.survival": 280 });
  await drop(page, "notes.txt", "Remember the milk.\nAnd the eggs.\n");
  await shows(page.getByRole("alert"), /notes\.txt.*neither/);
  await press(page, "Compare");
  await shows(page.locator(".lab .caution"), "has changed since");

  await press(page, "Close");
  await load(page, "dungeon");
  await reload(page);
  await press(page, "Lab");
  await page.getByText(/An earlier result, for .*seeds 1 to 4/).click();
  assert.deepEqual(await download(page, "Export JSON"), first);
  await press(page, "Files");
  await shows(status(page), "Only partly in force in the open scenario");
    await press(page, "Apply it to this scenario");
  await shows(status(page), "2 applied");
}));

test("a result keeps its labels when the fields change, and outlasts a cancelled run", () => site.visit(async (page) => {
  await load(page, "tug-of-war");
  await press(page, "Lab");
  await page.getByLabel("A is").selectOption("Direct calls");
  await run(page, "Compare");
  await page.getByLabel("A is").selectOption("The default weights");
  await shows(sides(page), "A Direct callsB With the arbiter");

  await run(page, "Sweep");
  await page.getByRole("combobox", { name: "Setting" }).selectOption("Damage weight");
  await shows(page.locator(".chart .axis"), "Healer: group protection");
  await type(page, "To", "900");
  await shows(page.getByRole("alert"), /To: 900 is outside the limits of 50 to 500/);
  await type(page, "Seeds", "5000");
  await press(page, "Cancel");
  await shows(page.locator(".result-caption"), "seeds 1 to 4");
}));
