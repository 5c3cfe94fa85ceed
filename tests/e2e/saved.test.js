// Saved work in a real browser's storage. Its rules are tested natively, in www/workspace/tests.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { anotherTab, build, chooseFile, download, fixture, load, press, reload, scenarioOf, shows, startSite, startWith, tab, type } from "./harness.js";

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

test("the lab shows what release 0.2.0 stored", () => site.visit(async (page) => {
  await startWith(page, site.address, JSON.parse(fixture("0.2.0/storage.json")));
  assert.equal(await page.locator("body.large .toolbar").count(), 1);
  await press(page, "Lab");
  await shows(page.getByRole("table", { name: "Ranking" }), "Careful");
  await page.getByRole("button", { name: "Remove careful.brain.json" }).waitFor();
  await press(page, "Compare");
  await shows(page.locator(".lab"), "seeds 1 to 2");
  await press(page, "Files");
  await shows(page.locator(".notes"), /DamageWeight.*170.*DistanceThreshold/);
}));

test("work that another tab saves shows in the gallery, and opens from there", () => site.visit(async (first) => {
  const second = await anotherTab(first, site.address);
  await load(second, "empty");
  await entitle(second, "Theirs");
  await first.bringToFront();
  await openEarlier(first, "Theirs");
  assert.equal((await scenarioOf(first)).title, "Theirs");
}));
