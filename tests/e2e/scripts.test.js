// `set`, `order`, `inspect` and `addSource`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { assertNear, load, native, press, reload, report, ROOT, scenarioOf, shows, startSite, step, unit } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const thrownBy = (page, call) => page.evaluate(call).then(() => assert.fail("nothing was thrown"), String);
const steerHealer = (page) => page.evaluate(() => {
  window.calls = 0;
  arena.addSource({ name: "Patrol", priority: 255, bots: ["Priest"] }, (bot) => {
    window.calls += 1;
    return { to: [bot.t_ms < 5000 ? -20 : 0, 15] };
  });
});

test("a function steers a bot, a rewind does not call it, and the link replays in a fresh browser", async () => {
  const [link, { checksum }] = await site.visit(async (page) => {
    await load(page, "void-zone");
    await steerHealer(page);
    await step(page, 200);
    assertNear((await unit(page, "Priest")).at, [0, 15], 1.5);
    const [calls, played] = [await page.evaluate(() => window.calls), await report(page)];
    assert.ok(calls > 100);
    await page.evaluate(() => arena.seek(95));
    assertNear((await unit(page, "Priest")).at, [-20, 15], 1.5);
    await shows(page.locator("[data-source]"), /Patrol.*stay, having gone to \(-20, 15\)/s);
    await page.evaluate(() => arena.seek(200));
    assert.deepEqual([await page.evaluate(() => window.calls), await report(page)], [calls, played]);
    assert.equal((await scenarioOf(page)).events.filter((it) => it.do === "answer").length, 2);
    return [await page.evaluate(() => arena.link()), played];
  });
  await site.visit(async (page) => assert.equal((await report(page)).checksum, checksum), { at: link });
  assert.equal(native("run", link, "--seconds", "10").checksum, checksum);
});

test("a script is asked during play, and what it answered outlasts a reload", () => site.visit(async (page) => {
  await load(page, "void-zone");
  await steerHealer(page);
  await page.getByLabel("Speed").selectOption("4");
  await press(page, "Play");
  await page.waitForFunction(() => window.calls > 130);
  await press(page, "Pause");
  const before = await report(page);
  await reload(page);
  assert.deepEqual(await report(page), before);
}));

test("a script that throws or answers nonsense gets a message, and breaks nothing", () => site.visit(async (page) => {
  const plain = native("run", "void-zone", "--seconds", "3").checksum;
  for (const [script, message] of [
    ["() => { throw new Error('<b>oops</b>'); }", "threw an error: <b>oops</b>"],
    ["() => 42", "has to be a goal"],
    ["async () => null", "has to be a goal"],
    ["() => ({ to: [NaN, 0] })", "a place as [x, y]"],
    ["() => ({ to: 'Nobody' })", "no unit or marker called"],
    ["() => { const loop = {}; loop.to = loop; return loop; }", "has to be a goal"],
    ["() => arena.step()", "a script cannot call this"],
  ]) {
    await load(page, "void-zone");
    await page.evaluate(`arena.addSource({ name: "Broken", priority: 255 }, ${script})`);
    await step(page, 60);
    await shows(page.locator(".notice"), message);
    assert.equal((await report(page)).checksum, plain);
  }
}));

test("set and order are edits, inspect reads a bot, and bad input throws and changes nothing", () => site.visit(async (page) => {
  await load(page, "void-zone");
  await step(page, 40);
  await page.evaluate(() => {
    arena.set("movement.priority.kiting", 201);
    arena.order({ bot: "Priest", move_to: [-20, 15], priority: 255 });
    arena.step(2);
  });
  const before = await scenarioOf(page);
  assert.deepEqual(before.events.filter((it) => it.at_ms === 2000).map((it) => it.do).slice(-2), ["set", "order"]);
  const priest = await page.evaluate(() => arena.inspect("Priest"));
  assert.deepEqual([priest.holder, priest.requests[0].verdict, priest.inputs.health], ["order", "accepted", priest.health]);
  assert.ok(priest.scores.length > 0 && priest.scores.every((it, index, all) => !index || all[index - 1].total >= it.total));

  assert.match(await thrownBy(page, () => arena.set("movement.mod", "direct")), /did you mean "movement.mode"/);
  assert.match(await thrownBy(page, () => arena.set("movement.mode")), /movement.mode: it has to be/);
  assert.match(await thrownBy(page, () => arena.order({ bot: "Preist", idle: true })), /did you mean "Priest"/);
  assert.match(await thrownBy(page, () => arena.inspect("Preist")), /did you mean "Priest"/);
  assert.match(await thrownBy(page, () => arena.addSource({ name: "X", priority: 999 }, () => null)), /priority/);
  assert.match(await thrownBy(page, () => arena.addSource({ name: "X", priority: 9, bots: ["heeler"] }, () => null)), /did you mean "healer"/);
  assert.match(await thrownBy(page, () => arena.addSource({ name: "X", priority: 9 })), /has to be a function/);
  assert.deepEqual(await scenarioOf(page), before);
}));

test("the manual's scripts run", () => site.visit(async (page) => {
  const examples = [...readFileSync(path.join(ROOT, "docs/javascript.md"), "utf8").matchAll(/```js\n(.*?)```/gs)];
  assert.equal(examples.length, 2);
  for (const [, code] of examples) await page.evaluate(code);
  await step(page, 400);
  assert.ok((await scenarioOf(page)).events.some((it) => it.do === "answer" && it.go), "the script has asked for a move");
  await shows(page.locator(".picker"), "Dungeon (edited)");
  assert.equal(await page.getByRole("alert").count(), 0);
}));
