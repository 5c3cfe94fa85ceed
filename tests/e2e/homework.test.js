// "Homework of your own" in docs/teaching.md, step by step, and what can go wrong on the way.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";

import {
  anotherTab, check, drop, fixture, load, native, pack, pick, press, pressAll, reload, report, scenarioOf, shows, startSite, step, type, typeOnly,
  unfold, unpack, watch,
} from "./harness.js";

const site = await startSite();
const folder = mkdtempSync(path.join(tmpdir(), "arena-homework-"));
after(() => Promise.all([site.stop(), rmSync(folder, { recursive: true })]));

const verdict = (page) => page.locator(".verdict");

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
  await pressAll(teacher, "Close", "Leave", "Share", "As an assignment");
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

const marks = (page) => page.getByRole("table", { name: "Marks" }).locator("tbody tr");

async function markDropped(page, task, files) {
  await load(page, JSON.parse(fixture(`homework/${task}`)));
  await pressAll(page, "Share", "Mark answers");
  await drop(page, Object.fromEntries(files.map((name) => [name, fixture(`homework/${name}`)])));
  await shows(marks(page).last(), /Passed|Failed|Not allowed/);
  const rows = await marks(page).allTextContents();
  await press(page, "Close");
  return rows;
}

test("the page gives each student one row, and sees through parked guards", () => site.visit(async (page) => {
  for (const answers of ["links-dropped.txt", "links-doubled.txt"]) {
    const rows = await markDropped(page, "links-task.json", [answers]);
    assert.deepEqual(rows.map((it) => it.includes("Passed")), [true, true, true]);
  }
  const [heist] = await markDropped(page, "heist-task.json", ["heist-parks-the-guards.json"]);
  assert.match(heist, /Not allowed: it changes the opposition's brains/);
}));

test("a student stays in the task whatever mode they press, and its link brings their repair back", async () => {
  const link = site.address + pack({ scenario: JSON.parse(fixture("homework/heist-task.json")) });
  await site.visit(async (page) => {
    await press(page, "+ Add a rule");
    const repaired = await scenarioOf(page);
    for (const mode of ["Watch", "Build a scene", "Build a brain"]) {
      await press(page, mode);
      await shows(page.locator(".task"), "Reach the gem alive");
      assert.deepEqual(await scenarioOf(page), repaired);
    }
    await press(page, "Leave");
    await shows(page.locator(".banner"), "One fight, twice");
    const other = await anotherTab(page, link);
    await shows(other.locator(".notice"), "as you left it");
    assert.deepEqual(await scenarioOf(other), repaired);

    await pressAll(other, "Share", "As an assignment", "Edit the assignment");
    await other.getByLabel("Text for the students").waitFor();
    assert.deepEqual((await scenarioOf(other)).brains.sneak, {});
  }, { at: link });
});

test("checking a student's lesson does not pass it for the teacher", async () => {
  const answer = await site.visit(async (page) => {
    await page.locator(".guess").first().click();
    await pressAll(page, "Skip to the end", "Fix it", "Show me");
    await page.getByText("Hand in to a teacher").click();
    return handIn(page, "Student 1");
  }, { at: `${site.address}#lesson/last-call-wins` });
  await site.visit(async (page) => {
    await reload(page);
    await check(page, "Passed");
    await press(page, "Learn");
    assert.equal(await page.locator(".standing").first().textContent(), "");
  }, { at: answer });
});

test("marks say what was made under another revision, also after a reload", () => site.visit(async (page) => {
  const scenario = JSON.parse(fixture("homework/links-task.json"));
  await watch(page, pack({ scenario, revision: "1.00000000" }));
  await reload(page);
  const answers = [await handIn(page, "Today"), pack({ scenario, student: "Then", revision: "1.00000000" })];
  await pressAll(page, "Share", "Mark answers");
  await page.getByLabel("Answers", { exact: true }).fill(answers.join("\n"));
  await press(page, "Mark");
  await shows(marks(page).first(), /TodayPassedThe task was made under another revision/);
  await shows(marks(page).last(), /ThenPassedThe task and the answer were/);
}));
