// "Homework of your own" in docs/teachers-guide.md, step by step, and what can go wrong on the way.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";

import { frames, load, native, pack, pick, press, report, scenarioOf, shows, startSite, step, type, typeOnly, unpack, unfold } from "./harness.js";

const site = await startSite();
const folder = mkdtempSync(path.join(tmpdir(), "arena-homework-"));
after(() => Promise.all([site.stop(), rmSync(folder, { recursive: true })]));

const verdict = (page) => page.locator(".verdict");
const pressAll = async (page, ...names) => {
  for (const name of names) await press(page, name);
};

async function check(page, result) {
  await press(page, "Check");
  await shows(verdict(page), result);
}

async function handIn(page, name) {
  await type(page, "Your name", name);
  return page.getByLabel("Answer link").inputValue();
}

// A reply as a mail program saves it, with the teacher's link quoted below the answer.
function reply(answer, assignment) {
  const encode = (text) => text.replaceAll("=", "=3D").replace(/.{75}(?=.)/g, "$&=\r\n");
  return ["Subject: Re: homework", "Content-Transfer-Encoding: quoted-printable", "", encode(`Mine: ${answer}`), "", encode(`> ${assignment}`), ""].join("\r\n");
}

test("a teacher breaks a running fight, tries the task, sends it out, and marks what comes back", () => site.visit(async (teacher) => {
  await pick(teacher, "void-zone");
  await unfold(teacher);
  await teacher.waitForFunction(() => arena.report().ticks > 4);
  await press(teacher, "all bots");
  await typeOnly(teacher, "Priority of Boss mechanic", "20");

  await pressAll(teacher, "Share", "As an assignment", "Attach an assignment");
  await shows(teacher.getByRole("list", { name: "Changes in mid-fight" }), "Set boss mechanic priority to 20");
  await typeOnly(teacher, "Text for the students", "Keep them out of the fire.");
  await press(teacher, "Check it as it stands");
  await shows(verdict(teacher), "Not yet");
  const assignment = await teacher.getByLabel("Assignment link").inputValue();

  await press(teacher, "Try it as a student");
  await shows(teacher.getByRole("list", { name: "During the fight" }), "Set boss mechanic priority to 20");
  await press(teacher, "Remove");
  await check(teacher, "Passed");
  await pressAll(teacher, "Share", "As an assignment");
  assert.equal(await teacher.getByLabel("Assignment link").inputValue(), assignment);
  await pressAll(teacher, "Close", "Watch", "Share", "As an assignment");
  assert.equal(await teacher.getByLabel("Assignment link").inputValue(), assignment);

  const [idle, repaired] = await site.visit(async (student) => {
    await check(student, "Not yet");
    const untouched = await handIn(student, "Student 1");
    await student.evaluate(() => arena.seek(0));
    await press(student, "all bots");
    await type(student, "Priority of Boss mechanic", "245");
    await check(student, "Passed");
    return [untouched, await handIn(student, "Student 2")];
  }, { at: assignment });
  const altered = { ...unpack(idle), student: "Student 3" };
  altered.attempt.assignment.assignment.goal = { deaths: { at_most: 99 } };
  const forged = site.address + pack(altered);

  const answers = [idle, reply(repaired, assignment), forged].join("\n");
  writeFileSync(path.join(folder, "answers.txt"), answers);
  const marks = native("check", assignment, path.join(folder, "answers.txt"));
  assert.deepEqual(marks.map((it) => [it.student, it.passed]), [["Student 1", false], ["Student 2", true], ["Student 3", false]]);
  await press(teacher, "Mark answers");
  await teacher.getByLabel("Answers").fill(answers);
  await press(teacher, "Mark");
  await shows(teacher.getByRole("table", { name: "Marks" }), /Student 1Failed.*Student 2Passed.*Student 3Failed/);

  await press(teacher, "Close");
  await load(teacher, forged);
  await check(teacher, "Not marked");
  await load(teacher, "#lesson/last-call-wins");
  await pressAll(teacher, "Share", "Embedded");
  const links = [await teacher.evaluate(() => arena.link()), await teacher.getByLabel("Code to embed").inputValue()];
  assert.deepEqual(links.map((it) => unpack(it).student), [undefined, undefined]);
}));

test("the editor keeps other permissions, starts a threshold the right way round, and refuses a repeated seed", () => site.visit(async (page) => {
  await load(page, "void-zone");
  await step(page, 20);
  await type(page, "Priority of Kiting", "9");
  await pressAll(page, "Share", "As an assignment", "Attach an assignment", "Make it hold from the start");
  const { bots, events } = await scenarioOf(page);
  assert.deepEqual([bots[0].priorities, events], [{ kiting: 9 }, undefined]);

  const ticked = () => page.locator(".assignment .checks label:has(:checked)").allTextContents();
  await page.getByLabel("All movement settings").uncheck();
  assert.deepEqual(await ticked(), ["Movement mode", "Priorities"]);
  await page.getByLabel("All movement settings").check();
  await page.getByLabel("Movement mode").last().uncheck();
  assert.deepEqual(await ticked(), ["Priorities"]);
  await page.getByLabel("Add a threshold").selectOption("damage_dealt");
  await type(page, "Seeds", "3, 4, 3");
  await shows(page.getByRole("dialog"), "Seeds: 3 is there twice");
  const { allow, goal, seeds } = (await scenarioOf(page)).assignment;
  assert.deepEqual([allow.includes("movement.keep_out"), goal.damage_dealt, seeds.length], [true, { at_least: 1 }, 5]);
}));

test("after a failed check, one button leads back to the moment that the lesson describes", () => site.visit(async (page) => {
  await page.locator(".guess").first().click();
  await pressAll(page, "Skip to the end", "Fix it");
  const moment = await report(page);
  await check(page, "Not yet");
  await page.getByRole("button", { name: /^Back to/ }).click();
  assert.deepEqual(await report(page), moment);
}, { at: `${site.address}#lesson/priority-ladder` }));

async function embed(page, ...ticks) {
  await pressAll(page, "Share", "Embedded");
  for (const name of ticks) await page.getByRole("checkbox", { name, exact: true }).check();
  const code = await page.getByLabel("Code to embed").inputValue();
  const host = `${site.address}course.html`;
  const body = `<link rel="icon" href="data:,"><p style="height: 1200px"></p>${code}<p style="height: 1200px"></p>`;
  await page.route(host, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(host);
  return page.frameLocator("iframe");
}

test("an embedded lesson has its ladder, waits for the prediction, and leaves the host's scrolling alone", () => site.visit(async (page) => {
  const frame = await embed(page, "Play at once");
  await frame.locator(".guess").first().waitFor();
  await page.waitForTimeout(400);
  assert.deepEqual(await Promise.all([page.evaluate(() => scrollY), page.frames()[1].evaluate(() => arena.report().ticks)]), [0, 0]);
  assert.equal(await page.locator("iframe").getAttribute("allow"), "clipboard-write");

  await frame.locator(".guess").first().click();
  await frame.locator(".ladder").waitFor();
  await frame.locator("canvas").hover();
  await frames(page);
  const before = await page.evaluate(() => scrollY);
  await page.mouse.wheel(0, 200);
  await page.waitForFunction((it) => scrollY > it, before);
}, { at: `${site.address}#lesson/priority-ladder` }));

test("an embedded arena opens the settings and the lab if they were ticked", () => site.visit(async (page) => {
  await load(page, "dungeon");
  const frame = await embed(page, "Settings", "Lab");
  for (const name of ["Settings", "Lab"]) {
    await press(frame, name);
    await shows(frame.getByRole("dialog").locator("h2"), name);
    await press(frame, "Close");
  }
}));
