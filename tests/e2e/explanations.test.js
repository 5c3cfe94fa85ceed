// The panels agree with the arena and with each other.

import { after, test } from "node:test";

import { load, press, shows, startSite, step, tab, type } from "./harness.js";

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

test("a phase that overrides a weight says so beside the sliders", () => site.visit(async (page) => {
  const boss = { name: "Boss", kind: "boss", at: [15, 0], health: 0.5, phases: [{ below: 0.9, weights: { damage: 300 } }] };
  await load(page, { ...DUEL, enemies: [boss] });
  await step(page, 80);
  await page.getByText("Weights", { exact: true }).click();
  await shows(page.locator(".weights .caution"), "sets damage to 300");
}));

test("the table of strategies goes on past a hang that has just been given", () => site.visit(async (page) => {
  await load(page, DUEL);
  await step(page, 700);
  await tab(page, "Server");
  await page.getByLabel("Break A on purpose").selectOption("Hang");
  await page.getByRole("button", { name: /strategies/ }).click();
  await shows(page.getByRole("row", { name: /removed/i }).locator("td").first(), "1");
}));
