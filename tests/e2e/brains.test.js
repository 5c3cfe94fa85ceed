// The brain editor: rules from menus, curves by mouse, keys and touch, text, files and links.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { centre, choose, chooseFile, download, drag, flick, frames, load, native, press, reload, report, saved, scenarioOf, shows, startSite, step, tab, type, typeOnly, watch } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const HIDE = { name: "Hide", priority: 230, when: [{ enemy_casts: "Frost Breath" }], go: { hide_from: "caster" } };
const DUEL = {
  version: 1,
  bots: [{ name: "Priest", class: "priest", at: [-10, 0] }],
  enemies: [{ name: "Straw", kind: "dummy", at: [5, 0] }],
};
// The same with a curve of its own, so that the class's may change.
const PRAYING = {
  ...DUEL,
  brains: { mine: { abilities: { "Desperate Prayer": { consider: [{ input: "health", curve: [[0.5, 1], [0.65, 0]] }] } } } },
  bots: [{ ...DUEL.bots[0], brain: "mine" }],
};

const point = (page, number) => page.getByRole("slider", { name: `Point ${number}` });
const brainOf = async (page) => Object.values((await scenarioOf(page)).brains ?? {})[0];
const prayerCurve = async (page) => (await brainOf(page))?.abilities["Desperate Prayer"].consider[0].curve;

async function edit(page, scenario) {
  await watch(page, scenario);
  await press(page, "Build a brain");
}

test("a rule from menus and a curve by mouse win a challenge, and its link gives the same fight anywhere", async () => {
  const [link, { checksum }] = await site.visit(async (page) => {
    await press(page, "Check");
    await shows(page.locator(".verdict"), "fails on 5 of 5 seeds");

    await press(page, "+ Add a rule");
    await choose(page, "Condition", "an enemy casts");
    await choose(page, "Goal", "out of sight of");
    await typeOnly(page, "Rule's name", "Hide");
    const [x, y] = await centre(point(page, 2));
    await drag(page, [x, y], [x + 60, y]);
    assert.deepEqual((await brainOf(page)).rules, [HIDE]);
    assert.ok((await prayerCurve(page))[1][0] > 0.6);

    await press(page, "Check");
    await shows(page.locator(".verdict"), "Passed on every seed");
    await page.evaluate(() => arena.seek(2000));
    assert.equal((await report(page)).outcome.winner, "blue");
    return [await page.evaluate(() => arena.link()), await report(page)];
  }, { at: `${site.address}#lesson/take-cover` });

  assert.ok(link.length < 1900, `${link.length} characters`);
  await site.visit(async (page) => {
    await page.evaluate(() => arena.seek(2000));
    assert.equal((await report(page)).checksum, checksum);
  }, { at: link });
  assert.equal(native("run", link, "--seconds", "100").checksum, checksum);
});

test("a rule shows what it holds and the spots that it weighed, and is tried against the default", () => site.visit(async (page) => {
  await press(page, "Show me");
  await page.evaluate(() => arena.seek(170));
  await shows(page.getByRole("list", { name: "Rules" }), "holds 5 bots now");
  await page.getByText(/Hide weighed \d+ spots/).click();
  await shows(page.getByLabel("The spot's arithmetic"), /cover/i);
  await tab(page, "Decisions");
  await shows(page.locator("[data-source]"), /Hide/);
  await tab(page, "Brain");
  page.setDefaultTimeout(120_000);
  await shows(page.getByLabel("Did it help?"), /40 passed.*The default0 passed.*clearly meets the goal more often/s);
}, { at: `${site.address}#lesson/take-cover` }));

test("a point moves by the keys, a drag is one step of undo, and a reload keeps the curve", () => site.visit(async (page) => {
  await edit(page, PRAYING);
  await point(page, 1).focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  const nudged = await prayerCurve(page);
  assert.deepEqual(nudged[0], [0.52, 0.95]);
  assert.equal((await report(page)).ticks, 0);

  const [x, y] = await centre(point(page, 2));
  await drag(page, [x, y], [x + 80, y - 40]);
  const dragged = await prayerCurve(page);
  assert.notDeepEqual(dragged, nudged);
  await page.keyboard.press("Control+z");
  assert.deepEqual(await prayerCurve(page), nudged);
  await press(page, "Redo");
  await reload(page);
  assert.deepEqual(await prayerCurve(page), dragged);
}));

test("arrow keys on a closed menu open its list, and nothing counts until Enter", () => site.visit(async (page) => {
  await edit(page, DUEL);
  await press(page, "+ Add a rule");
  const before = await scenarioOf(page);
  await page.getByLabel("Goal").first().focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  assert.deepEqual(await scenarioOf(page), before);
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => !document.activeElement.matches(":open"));
  assert.notDeepEqual(await scenarioOf(page), before);
  await page.keyboard.press("Control+z");
  assert.deepEqual(await scenarioOf(page), before);
}));

test("a point snaps to 0 and to 1, and takes typed numbers", () => site.visit(async (page) => {
  await edit(page, PRAYING);
  await point(page, 1).scrollIntoViewIfNeeded();
  const [x] = await centre(point(page, 1));
  const { top, bottom } = await page.locator(".curve .axes").first().evaluate((it) => it.getBoundingClientRect().toJSON());
  await drag(page, [x, top], [x, bottom - 2]);
  assert.equal((await prayerCurve(page))[0][1], 0);
  await drag(page, [x, bottom], [x, top + 2]);
  assert.equal(await page.getByLabel("Point's response").inputValue(), "1");
  await type(page, "Point's response", "0.01");
  assert.equal((await prayerCurve(page))[0][1], 0.01);
}));

test("the text's line numbers stand beside their lines, however far it is scrolled", () => site.visit(async (page) => {
  await edit(page, DUEL);
  await press(page, "As text");
  const box = page.getByLabel("The brain, as text");
  await box.fill(`{"version": 1,${"\n".repeat(79)}"nme": "${"long ".repeat(60)}"}`);
  await box.blur();
  await shows(page.locator(".problem"), "line 80");
  assert.equal((await page.locator(".line-numbers").textContent()).trim().split("\n").at(-1), "80");
  const [numbers, text] = await page.locator(".line-numbers, .source textarea").evaluateAll((all) => all.map((it) => {
    const { lineHeight, paddingTop } = getComputedStyle(it);
    return [lineHeight, Math.round(it.getBoundingClientRect().top + it.clientTop + parseFloat(paddingTop) - it.scrollTop)];
  }));
  assert.deepEqual(numbers, text);
}));

test("a finger drags a point on a phone", () => site.visit(async (page) => {
  await watch(page, "#lesson/take-cover");
  await point(page, 2).scrollIntoViewIfNeeded();
  await flick(page, await centre(point(page, 2)), [0, -45]);
  await frames(page);
  assert.ok((await prayerCurve(page))[1][1] > 0.3);
}, { viewport: { width: 390, height: 844 }, hasTouch: true }));

test("a text with a mistake stays as typed and changes nothing, and a good one counts without Enter", () => site.visit(async (page) => {
  await edit(page, DUEL);
  await press(page, "As text");
  const text = (to) => JSON.stringify({ version: 1, name: "Mine", rules: [{ name: "Greet", priority: 200, go: { to } }] });
  const box = page.getByLabel("The brain, as text");
  await box.fill(text("Strow"));
  await box.blur();
  await shows(page.locator(".problem"), /go\.to.*did you mean "Straw"/);
  assert.equal(await brainOf(page), undefined);
  for (const name of ["Decisions", "Brain"]) await tab(page, name);
  assert.equal(await box.inputValue(), text("Strow"));

  await box.fill(text("Straw"));
  await press(page, "As text");
  assert.equal(await page.getByLabel("Rule's name").inputValue(), "Greet");
  await step(page, 100);
  assert.ok((await report(page)).units[0].at[0] > 2);
}));

test("in the text, Ctrl+Z undoes the typing, and Ctrl+S and a reload keep it", () => site.visit(async (page) => {
  await edit(page, DUEL);
  await press(page, "+ Add a rule");
  await press(page, "As text");
  const box = page.getByLabel("The brain, as text");
  const before = await box.inputValue();
  await box.click();
  await page.keyboard.type("x");
  await page.keyboard.press("Control+z");
  assert.deepEqual([await box.inputValue(), (await brainOf(page)).rules.length], [before, 1]);

  await box.fill(before.replace("230", "231"));
  const [file] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  assert.match(readFileSync(await file.path(), "utf8"), /"priority":231/);
  await box.fill(before.replace("230", "232"));
  await reload(page);
  assert.equal((await saved(page)).brains.mine.rules[0].priority, 232);
}));

test("a text with a mistake outlasts a reload and another scene, and mending it keeps a newer rule", () => site.visit(async (page) => {
  await edit(page, DUEL);
  await press(page, "As text");
  const box = page.getByLabel("The brain, as text");
  const typed = JSON.stringify({ version: 1, name: "Mine", rules: [{ name: "Greet", priority: 200, go: { to: "Strow" } }] });
  await box.fill(typed);
  await reload(page);
  await watch(page, "dungeon");
  await page.locator(".picker").click();
  await page.locator(".earlier button").click();
  await press(page, "+ Add a rule");
  await press(page, "As text");
  assert.equal(await box.inputValue(), typed);
  await box.fill(typed.replace("Strow", "Straw"));
  await box.blur();
  assert.deepEqual((await brainOf(page)).rules.map((it) => it.name), ["Greet", "Rule 1"]);
}));

test("a brain takes a weight of its own, which begins as the scenario's", () => site.visit(async (page) => {
  await edit(page, { ...DUEL, settings: { "scoring.weight.damage": 170 } });
  await choose(page, "Add a setting", "Damage weight");
  assert.deepEqual((await brainOf(page)).settings, { "scoring.weight.damage": 170 });
}));

test("a brain goes to another scenario as a file, and one that does not fit is refused", () => site.visit(async (page) => {
  await edit(page, DUEL);
  await press(page, "+ Add a rule");
  const { rules } = await brainOf(page);
  await press(page, "This brain");
  const file = await download(page, "Save it as a file");

  await load(page, "dungeon");
  const misfit = { version: 1, name: "Other", rules: [{ ...HIDE, go: { to: "Straw" } }] };
  await chooseFile(page, "Open file…", "other.brain.json", Buffer.from(JSON.stringify(misfit)));
  await shows(page.locator(".notice"), /does not fit.*Straw/);
  assert.equal(await brainOf(page), undefined);
  await chooseFile(page, "Open file…", "mine.brain.json", file);
  await shows(page.locator(".brain-head"), "used by 5 bots");
  assert.deepEqual((await brainOf(page)).rules, rules);
}));

test("a copied class takes a new ability, which the bot then uses", () => site.visit(async (page) => {
  await edit(page, DUEL);
  for (const name of ["Copy the class", "+ Add an ability"]) await press(page, name);
  await typeOnly(page, "Ability's name", "Sunbeam");
  await typeOnly(page, "Damage, fixed value", "1");
  await press(page, "Watch");
  await page.evaluate(() => arena.seek(200));
  await press(page, "Build a brain");
  await shows(page.getByRole("list", { name: "Abilities" }), /Sunbeamcooldown/);
}));

test("a rule that is added in mid-fight outlasts a reload, and a change of scenario leaves it behind", () => site.visit(async (page) => {
  await load(page, "dungeon");
  await step(page, 300);
  await press(page, "+ Add a rule");
  await choose(page, "Who", "healers");
  const before = await brainOf(page);
  assert.deepEqual(before.rules[0].who, ["healer"]);
  await reload(page);
  assert.deepEqual(await brainOf(page), before);
  await edit(page, DUEL);
  assert.equal(await page.getByRole("list", { name: "Rules" }).getByRole("listitem").count(), 0);
}));

test("a class starts from nothing, gets a cone of sight, and the scene a goal", () => site.visit(async (page) => {
  await edit(page, { ...DUEL, markers: [{ name: "Gem", kind: "waypoint", at: [20, 0] }] });
  await press(page, "Start a class from nothing");
  await choose(page, "Sight", "in a cone, up to walls");
  await type(page, "Cone, degrees", "60");
  await choose(page, "Built-in sources", "all of the built-in sources");
  await press(page, "Build a scene");
  await tab(page, "Scene");
  await choose(page, "Won by", "Reaching Gem");
  await reload(page);
  const { classes, goal } = await scenarioOf(page);
  const [[kit]] = Object.values(classes);
  assert.deepEqual([kit.abilities, kit.sight.angle, goal.reach, (await brainOf(page)).sources], [[], 60, "Gem", undefined]);
}));
