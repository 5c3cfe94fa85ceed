// The panels agree with the arena and with each other.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { load, press, reload, report, shows, startSite, step, tab, type } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const DUEL = { version: 1, bots: [{ name: "A", at: [0, 0] }], enemies: [{ name: "Dummy", kind: "dummy", at: [15, 0] }] };

test("while paused, History counts what the console does, and only the next decision looks ahead", () => site.visit(async (page) => {
  await load(page, "void-zone");
  await step(page, 60);
  await shows(page.locator(".decision-time"), "one tick ahead");
  await tab(page, "History");
  const bot = await page.locator(".side-head h2").textContent();
  const counts = await page.getByRole("list", { name: "Requests by verdict" }).locator("b").allTextContents();
  await press(page, "Console");
  await type(page, "Command", `.playerbot movement stats ${bot}`);
  await shows(page.getByRole("log"), `Requests: ${counts.reduce((sum, it) => sum + Number(it), 0)},`);
}));

test("a bot is in the panel for exactly as long as it is in the arena", () => site.visit(async (page) => {
  await load(page, { ...DUEL, bots: [...DUEL.bots, { name: "B", at: [0, 3] }], events: [{ at_ms: 500, do: "remove", name: "A" }] });
  await step(page, 9);
  await shows(page.locator(".subtitle"), "100% health");
  await step(page, 1);
  await shows(page.getByRole("tabpanel"), "A is not in this run");
}));

test("a phase that overrides a weight says so beside the sliders", () => site.visit(async (page) => {
  const boss = { name: "Boss", kind: "boss", at: [15, 0], health: 0.5, phases: [{ below: 0.9, weights: { damage: 300 } }] };
  await load(page, { ...DUEL, enemies: [boss] });
  await step(page, 80);
  await page.getByText("Weights", { exact: true }).click();
  await shows(page.locator(".weights .caution"), "sets damage to 300");
}));

test("deleting an event titles the two futures the right way round, and a reload keeps where edits go", () => site.visit(async (page) => {
  await load(page, { ...DUEL, events: [{ at_ms: 1000, do: "teleport", unit: "A", to: [0, 9] }] });
  await step(page, 100);
  await tab(page, "Events");
  await page.getByRole("tabpanel").getByRole("button", { name: /Remove|Delete/ }).first().click();
  await press(page, "Compare with the old future");
  await reload(page);
  await shows(page.locator(".arena-title").first(), "Without the edit");
  await shows(page.locator(".arena-title").last(), "Edited at 1.00 s");
  await press(page, "Compare");
  await shows(page.getByRole("group", { name: "Edits go to" }).locator("[aria-pressed=true]"), "right");
  await press(page, "Jump to the first difference");
  await shows(page.locator(".notice"), "At 1.00 s, A is at (0.0, 9.0) on the left");
  assert.equal((await report(page)).ticks, 20);
}));

test("the table of strategies goes on past a hang that has just been given", () => site.visit(async (page) => {
  await load(page, DUEL);
  await step(page, 700);
  await tab(page, "Server");
  await page.getByLabel("Break A on purpose").selectOption("Hang");
  await page.getByRole("button", { name: /strategies/ }).click();
  await shows(page.getByRole("row", { name: /removed/i }).locator("td").first(), "1");
}));
