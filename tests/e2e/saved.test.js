// What the browser keeps: through reloads, in two tabs, and when it is full.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import {
  ROOT, anotherTab, build, chooseFile, download, fixture, load, pack, press, pressAll, reload, scenarioOf, shows, startSite, startWith, step, tab, type, unpack,
} from "./harness.js";

const site = await startSite();
after(() => site.stop());

const entry = (title) => ({ title: `${title}, 2026-01-01 10:00`, fragment: pack({ scenario: { version: 1, title }, tick: 9 }) });
const stored = (texts) => ({ localStorage: Object.fromEntries(Object.entries(texts).map(([key, text]) => [`arbiter-arena.v1.${key}`, text])) });

async function exportAll(page) {
  await press(page, "Saved work");
  const file = await download(page, "Export all");
  await press(page, "Close");
  return file;
}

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

  await press(page, "Leave");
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
  await startWith(page, site.address, stored({
    work: JSON.stringify({ ...entry("Open"), is_playing: false, is_own: true }),
    shelf: JSON.stringify([entry("First"), entry("Second")]),
    lessons: '{"last-call-wins": "shown"}',
  }));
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

test("after a crash, the next visit says where the work is", () => site.visit(async (page) => {
  await load(page, "empty");
  await entitle(page, "Crashed");
  await page.evaluate(() => localStorage.setItem("arbiter-arena.v1.crashed", JSON.stringify(JSON.parse(sessionStorage.getItem("arbiter-arena.v1.work")).id)));
  await reload(page);
  await shows(page.getByRole("alert"), /under File, Saved work.*the page crashed/);
  await openEarlier(page, "Crashed");
  await reload(page);
  assert.equal((await scenarioOf(page)).title, "Crashed");
}));

test("the storage and the backup of release 0.2.0 open whole", async () => {
  const backup = JSON.parse(fixture("0.2.0/backup.json"));
  const content = ({ work, lessons }) => [lessons, work.map((it) => [it.id, unpack(it.fragment).scenario, unpack(it.fragment).student, it.bookmark, it.notes.corrections, it.notes.file, it.notes.proposal]).sort()];
  const assertWhole = async (page) => {
    for (const { title } of backup.work) {
      await press(page, "Saved work");
      await page.getByRole("list", { name: "Saved work" }).getByRole("button", { name: new RegExp(`^${title.split(", ")[0]}`) }).click();
      assert.deepEqual(await scenarioOf(page), unpack(backup.work.find((it) => it.title === title).fragment).scenario);
    }
    assert.deepEqual(content(JSON.parse(await exportAll(page))), content(backup));
  };
  await site.visit(async (page) => {
    await startWith(page, site.address, JSON.parse(fixture("0.2.0/storage.json")));
    assert.equal(await page.locator("body.large .toolbar").count(), 1);
    await press(page, "Undo");
    assert.equal((await scenarioOf(page)).title, "What 0.2.0 can write");
    await pressAll(page, "Redo", "Lab");
    await shows(page.getByRole("table", { name: "Ranking" }), "Careful");
    await page.getByRole("button", { name: "Remove careful.brain.json" }).waitFor();
    await press(page, "Compare");
    await shows(page.locator(".lab"), "seeds 1 to 2");
    await press(page, "Files");
    await shows(page.locator(".notes"), /DamageWeight.*170.*DistanceThreshold/);
    await press(page, "Close");
    await assertWhole(page);
  });
  await site.visit(async (page) => {
    await chooseFile(page, "Open file…", "work.json", Buffer.from(fixture("0.2.0/backup.json")));
    await shows(page.locator(".notice"), "Imported 5 new pieces");
    await assertWhole(page);
  });
});

test("a damaged entry costs no other, and is kept through saving, export and import", async () => {
  const [first, second] = ["First", "Second"].map((it) => JSON.stringify(entry(it)));
  for (const shelf of [`[${first},{"title":7,"rest":"precious"},${second}]`, `[${first},${second},{"title":"precious`]) {
    const file = await site.visit(async (page) => {
      await startWith(page, site.address, stored({ shelf, work: "{on screen", lessons: '{"last-call-wins":"passed","duplicates":7}' }));
      await shows(page.getByRole("alert"), "last on screen is damaged");
      await load(page, "empty");
      await entitle(page, "New");
      await load(page, "dungeon");
      await reload(page);
      assert.deepEqual(await titles(page), ["First", "New", "Second"]);
      return exportAll(page);
    });
    await site.visit(async (page) => {
      await chooseFile(page, "Open file…", "work.json", file);
      await shows(page.locator(".notice"), /Imported 3 new pieces.*1 lesson.*3 damaged items/);
      assert.match(String(await exportAll(page)), /^(?=.*precious)(?=.*on screen)/s);
    });
  }
});

test("an export of over 1,000 pieces and 8 MB is imported", async () => {
  const work = Array.from({ length: 1100 }, (_, it) => ({ ...entry(`Piece ${it}`), edition: "x".repeat(8000) }));
  let file = Buffer.from(JSON.stringify({ arbiter_arena_backup: 1, work }));
  for (const isLast of [false, true]) {
    file = await site.visit(async (page) => {
      await chooseFile(page, "Open file…", "work.json", file);
      await shows(page.locator(".notice"), /Imported 1100 new pieces/);
      return isLast || exportAll(page);
    });
  }
});

test("corrections on a scenario that was never edited are kept", () => site.visit(async (page) => {
  const scene = JSON.parse(readFileSync(path.join(ROOT, "www/lessons/anatomy-of-a-score.json")));
  await load(page, { ...scene, title: "Taught", assignment: undefined });
  await step(page, 31);
  await page.getByRole("button", { name: /^Prismatic Barrier/ }).click();
  await pressAll(page, "Teach it to choose this", "Close");
  await load(page, "dungeon");
  await reload(page);
  await openEarlier(page, "Taught");
  await pressAll(page, "Lab", "Teach");
  await shows(page.locator(".corrections"), "should use");
}));
