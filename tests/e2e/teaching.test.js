// Lessons, assignments and embedding.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { centre, drag, load, mouseIn, native, press, ready, report, rung, shows, startSite, type } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const verdict = (page) => page.locator(".verdict");

test("a lesson is played through with the mouse, and its progress is kept", () => site.visit(async (page) => {
  await shows(page.locator(".task h2"), "The priority ladder");
  assert.equal(await page.locator("aside, .toolbar").count(), 0);
  await press(page, "Shake on the spot");
  await page.getByLabel("Speed").selectOption("8");
  await shows(page.locator(".ending"), "The answer: Stand calmly in the fire");
  await press(page, "Fix it");
  await press(page, "Check");
  await shows(verdict(page), "fails on 5 of 5 seeds");

  await press(page, "Hint");
  await shows(page.locator(".aside"), "From 200 up");
  await page.evaluate(() => arena.seek(76));
  await drag(page, await centre(rung(page, "boss_mechanic")), await centre(page.locator("[data-source]").first()));
  await press(page, "Check");
  await shows(verdict(page), "Passed on every seed");
  await press(page, "Next lesson");
  await shows(page.locator(".task h2"), "Dodged, then walked back in");

  await page.reload();
  await ready(page);
  await press(page, "Learn");
  await shows(page.locator(".lessons li"), /The priority ladder.*Passed/);
}, { at: `${site.address}#lesson/priority-ladder` }));

test("a teacher sets an assignment, a student answers it, and the command line marks it", async () => {
  const assignment = await site.visit(async (page) => {
    await load(page, "pitfall-grid-dedup");
    for (const name of ["Share", "As an assignment", "Attach an assignment"]) await press(page, name);
    await page.getByLabel("Text for the students").fill("Save the **puppet**. <img src=x>");
    await page.getByRole("checkbox", { name: "Pitfalls" }).check();
    await type(page, "Seeds", "7, 8");
    await press(page, "Check it as it stands");
    await shows(verdict(page), "fails on 2 of 2 seeds");
    return page.getByLabel("Assignment link").inputValue();
  });
  const answer = await site.visit(async (page) => {
    await shows(page.locator(".task .prose"), "Save the puppet. <img src=x>");
    const before = await report(page);
    await mouseIn(page, [36, 24]).drag([-4, 0], [-12, 8]);
    assert.deepEqual(await report(page), before);

    await press(page, "Settings");
    await page.getByLabel(/pitfall\.grid_dedup/).uncheck();
    await press(page, "Close");
    await press(page, "Check");
    await shows(verdict(page), "Passed");
    await type(page, "Your name", "Student 1");
    return page.getByLabel("Answer link").inputValue();
  }, { at: assignment });
  const marks = native("check", assignment, answer, assignment);
  assert.deepEqual(marks.map((it) => [it.student, it.passed_seeds]), [["Student 1", [7, 8]], [null, []]]);
});

test("an embedded arena shows only the chosen controls, and stores nothing", () => site.visit(async (page) => {
  await load(page, "dungeon");
  for (const name of ["Share", "Embedded"]) await press(page, name);
  await page.getByRole("checkbox", { name: "Ladder" }).check();
  await page.getByRole("checkbox", { name: "Large text" }).check();
  const code = await page.getByLabel("Code to embed").inputValue();
  const host = `${site.address}course.html`;
  await page.route(host, (route) => route.fulfill({ contentType: "text/html", body: `<link rel="icon" href="data:,">${code}` }));
  await page.goto(host);
  const stored = () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  const before = await stored();

  const frame = page.frameLocator("iframe");
  await frame.getByRole("button", { name: "Step", exact: true }).click();
  await shows(frame.locator(".clock"), "0.05 s");
  assert.deepEqual(await frame.getByRole("tab").allTextContents(), ["Decisions"]);
  assert.deepEqual(await Promise.all(["header, .toolbar, .scores", "body.large"].map((it) => frame.locator(it).count())), [0, 1]);
  await page.reload();
  assert.equal(await stored(), before);
}));
