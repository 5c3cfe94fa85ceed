// What the browser keeps: through reloads, in two tabs, and when it is full.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import {
  build, anotherTab, chooseFile, download, load, pack, press, reload, scenarioOf, shows, startSite, tab, type,
} from "./harness.js";

const site = await startSite();
after(() => site.stop());

async function titles(page) {
  await page.locator(".picker").dispatchEvent("click");
  await page.locator(".gallery").first().waitFor();
  const all = await page.locator(".earlier button").allTextContents();
  await page.getByRole("button", { name: "Close" }).dispatchEvent("click");
  return all.map((it) => it.split(", ")[0]).sort();
}

async function openEarlier(page, title) {
  await page.locator(".picker").click();
  await page.locator(".earlier button", { hasText: title }).click();
}

async function entitle(page, title) {
  await page.bringToFront();
  await build(page);
  await tab(page, "Scene");
  await type(page, "Title", title);
}

async function reachFix(page, lesson) {
  await load(page, `#lesson/${lesson}`);
  await page.locator(".guess").first().click();
  for (const name of ["Skip to the end", "Fix it"]) await press(page, name);
}

test("two tabs on one piece of work make one entry each, however often they edit", () => site.visit(async (first) => {
  await load(first, "empty");
  await entitle(first, "Shared");
  const second = await anotherTab(first, site.address);
  for (const round of [1, 2, 3]) {
    await entitle(first, `Alpha ${round}`);
    await entitle(second, `Beta ${round}`);
  }
  for (const [page, title] of [[first, "Alpha 3"], [second, "Beta 3"]]) {
    await page.bringToFront();
    await reload(page);
    assert.equal((await scenarioOf(page)).title, title);
  }
  const third = await anotherTab(first, site.address);
  await load(third, "dungeon");
  assert.deepEqual(await titles(third), ["Alpha 3", "Beta 3"]);
}));

test("with storage full, work that is said to be kept is there after a reload", () => site.visit(async (page) => {
  await load(page, "empty");
  await entitle(page, "Stored");
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; ) {
      try {
        localStorage.setItem(key++, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await load(page, "dungeon");
  await shows(page.locator(".notice"), "earlier work is kept");
  await entitle(page, `Unstored ${Array.from({ length: 99 }, (_, it) => it ** 5).join("")}`);
  await shows(page.locator(".notice"), "not keeping your work");
  await load(page, "raid");
  await shows(page.locator(".notice"), /no room for your earlier work.*until this tab closes/);
  await reload(page);
  assert.deepEqual((await titles(page)).map((it) => it.split(" ")[0]), ["Stored", "Unstored"]);
}));

test("work is deleted, put back, exported with the progress, and imported elsewhere", async () => {
  const file = await site.visit(async (page) => {
    await reachFix(page, "last-call-wins");
    await page.getByLabel("Movement mode").selectOption("arbiter");
    await press(page, "Check");
    await shows(page.locator(".verdict"), "Passed");
    for (const title of ["Keep", "Drop"]) {
      await load(page, "empty");
      await entitle(page, title);
    }
    await press(page, "Saved work");
    await page.getByRole("button", { name: /^Delete: Keep/ }).click();
    await press(page, "Put it back");
    await page.getByRole("button", { name: /^Delete: Drop/ }).click();
    await reload(page);
    await press(page, "Saved work");
    return download(page, "Export all");
  });
  await site.visit(async (page) => {
    await press(page, "Saved work");
    for (const count of [2, 0]) {
      await chooseFile(page, "Import…", "work.json", Buffer.from(`\ufeff${file}`, "utf16le"));
      await shows(page.getByRole("dialog"), `Imported ${count} new pieces of work, and the progress in 1 lesson`);
    }
    await chooseFile(page, "Import…", "work.json", file.subarray(0, 200));
    await shows(page.getByRole("dialog"), /Nothing was opened\. work\.json: work\[0\]/);
    await reload(page);
    assert.deepEqual((await titles(page)).map((it) => it.split(":")[0]), ["Keep", "Lesson 1"]);
    await press(page, "Learn");
    await shows(page.locator(".lessons li").first(), "Passed");
  });
});

test("a lesson keeps its step, its repairs and its Show me", () => site.visit(async (page) => {
  await load(page, "empty");
  await entitle(page, "Mine");
  await load(page, "#lesson/last-call-wins");
  const step = page.locator(".steps [aria-current]");
  for (const [now, onward] of [["Predict", ".guess"], ["Watch", "text=Skip to the end"], ["Watch", "text=Fix it"], ["Fix", "text=Show me"]]) {
    await reload(page);
    await shows(step, now);
    await page.locator(".task").locator(onward).first().click();
  }
  await reload(page);
  await press(page, "Check");
  await shows(page.locator(".verdict"), "Passed");
  const repaired = await scenarioOf(page);

  await press(page, "Watch");
  assert.equal((await scenarioOf(page)).title, "Mine");
  await press(page, "Learn");
  await shows(page.locator(".lessons li").first(), "Shown");
  await page.locator(".lessons button").first().click();
  assert.deepEqual([await scenarioOf(page), await step.textContent()], [repaired, "Fix"]);
}));

test("undo outlasts a reload", () => site.visit(async (page) => {
  await load(page, "empty");
  const start = await scenarioOf(page);
  for (const title of ["One", "Two"]) await entitle(page, title);
  await press(page, "Undo");
  await reload(page);
  await press(page, "Redo");
  assert.equal((await scenarioOf(page)).title, "Two");
  for (let steps = 0; steps < 2; steps += 1) await press(page, "Undo");
  assert.deepEqual(await scenarioOf(page), start);
}));

test("storage from the first release opens whole", () => site.visit(async (page) => {
  const entry = (title) => ({ title: `${title}, 2026-01-01 10:00`, fragment: pack({ scenario: { version: 1, title }, tick: 9 }) });
  await page.goto(`${site.address}blank`);
  await page.evaluate((items) => {
    sessionStorage.clear();
    Object.entries(items).forEach(([key, it]) => localStorage.setItem(`arbiter-arena.v1.${key}`, JSON.stringify(it)));
  }, { work: { ...entry("Open"), is_playing: false, is_own: true }, shelf: [entry("First"), entry("Second")], lessons: { "last-call-wins": "shown" } });
  await page.goto(site.address);
  await shows(page.locator(".picker"), "Open (edited)");
  await openEarlier(page, "Second");
  await reload(page);
  assert.deepEqual([(await scenarioOf(page)).title, await titles(page)], ["Second", ["First", "Open"]]);
  await press(page, "Learn");
  await shows(page.locator(".lessons li").first(), "Shown");
}));

test("work whose opening never finished is set aside", () => site.visit(async (page) => {
  await load(page, "empty");
  await entitle(page, "Stuck");
  await page.goto(`${site.address}blank`);
  await page.evaluate(() => {
    const { id } = JSON.parse(localStorage.getItem("arbiter-arena.v1.work"));
    localStorage.setItem("arbiter-arena.v1.opening", JSON.stringify(id));
  });
  await page.goto(site.address);
  await shows(page.getByRole("alert"), /set aside.*opening it never finished/);
  await shows(page.locator(".banner"), "One fight, twice");
  await openEarlier(page, "Stuck");
  await reload(page);
  assert.equal((await scenarioOf(page)).title, "Stuck");
}));
