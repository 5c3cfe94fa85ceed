// A user in a hurry: a seeded random walk with the real mouse and keys. WALK_SEEDS=1-50 and
// WALK_STEPS=300 make it longer; a failure names its seed and its last steps.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { dice, drag, focused, frames, load, native, reload, scenarioOf, startSite } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const [FIRST_SEED, LAST_SEED = FIRST_SEED] = (process.env.WALK_SEEDS ?? "1").split("-").map(Number);
const STEPS = Number(process.env.WALK_STEPS ?? 120);
const CHECK_EVERY = 15;

const SCENES = ["void-zone", "dungeon", "hazards", "quest", "placement", "server", "arena", "case-pet-returns", "empty"];
const KEYS = [..."vbehwkoscnmrd.,[]f", "v", "v", "n", "Space", "Space", "Delete", "Escape", "Escape", "Tab", "Shift+Tab", "Enter", "ArrowUp", "Shift+ArrowLeft", "Control+z", "Control+y"];
const TEXTS = ["0", "1", "3", "7.5", "20", "60", "100", "300", "-4", "1e9", "", "Mage", "Imp", "Ghoul 1", "<b>", " "];
const CONTROLS = "button, summary, input[type=checkbox], input[type=range], [data-source], .track, .mark, .party li";
// These open something else, and so begin another history; or they start work that takes minutes.
const LEAVING = /^(Learn|Manual|The next.*|Start lesson.*|Open.*|Choose .*|Import.*|Try it as a student|Saved work|Run|Lab|Teach it to choose this|Export.*)$/;

// The middle of one of the elements that a user can see or scroll to, with what it says.
async function aim(page, { share }, selector) {
  return page.evaluate(([wanted, luck]) => {
    const root = document.querySelector("dialog[open]") ?? document;
    const all = [...root.querySelectorAll(wanted)].filter((it) => it.checkVisibility() && !it.matches(":disabled, .picker"));
    const element = all[Math.floor(luck * all.length)];
    element?.scrollIntoView({ block: "nearest" });
    const box = element?.getBoundingClientRect();
    return box && { at: [box.x + box.width / 2, box.y + box.height / 2], size: [box.width, box.height], name: (element.ariaLabel ?? element.closest("label")?.textContent ?? element.textContent).slice(0, 40) };
  }, [selector, share()]);
}

async function click(page, at) {
  const name = await page.evaluate(([x, y]) => document.elementFromPoint(x, y)?.closest("button:not(.picker), select, a")?.textContent, at);
  const isMenu = await page.evaluate(([x, y]) => document.elementFromPoint(x, y)?.closest("select, label:has(select), .picker") !== null, at);
  if (!isMenu && !LEAVING.test(name?.trim() ?? "")) await page.mouse.click(...at);
}

const within = ({ at, size }, { share }) => at.map((middle, axis) => middle + (share() - 0.5) * size[axis] * 0.9);

// Each takes one step, and says what it was.
const MOVES = [
  [5, async (page, luck) => {
    const field = await aim(page, luck, "input[type=text], input[type=number], textarea:not([readonly])");
    if (!field) return "no field";
    const text = luck.pick(TEXTS);
    await click(page, field.at);
    if (!(await page.evaluate(() => document.activeElement.matches("input, textarea")))) return "a covered field";
    await page.keyboard.press("Control+a");
    await (text ? page.keyboard.type(text) : page.keyboard.press("Backspace"));
    return `type "${text}" in ${field.name}`;
  }],
  [5, async (page, luck) => {
    const control = await aim(page, luck, luck.pick([CONTROLS, `:is(aside, dialog) :is(${CONTROLS})`, "[role=tab]", "#tab-Edit"]));
    if (control) await click(page, within(control, luck));
    return `click ${control?.name}`;
  }],
  [3, async (page, luck) => {
    const arena = await aim(page, luck, "canvas");
    if (!arena) return "no arena";
    const [from, to] = [within(arena, luck), within(arena, luck)];
    await (luck.share() < 0.5 ? click(page, from) : drag(page, from, to));
    return `use the arena at ${from.map(Math.round)}`;
  }],
  [2, async (page, luck) => {
    const row = (await aim(page, luck, "#tab-Scene")) ?? (await aim(page, luck, ".dialog-head button"));
    if (row) await click(page, row.at);
    await frames(page);
    const thing = await aim(page, luck, '[aria-label="In the arena"] button');
    if (thing) await click(page, thing.at);
    return `select ${thing?.name}`;
  }],
  [1, async (page, { share }) => {
    const at = [share() * 1440, share() * 900];
    await click(page, at);
    return `click at ${at.map(Math.round)}`;
  }],
  [2, async (page, luck) => {
    const menu = await aim(page, luck, "select");
    const chosen = menu && (await page.evaluate(([x, y]) => {
      const element = document.elementFromPoint(x, y)?.closest("select:not(.picker)");
      element?.focus();
      return Boolean(element);
    }, menu.at));
    for (const key of chosen ? ["ArrowDown", luck.pick(["ArrowDown", "ArrowDown", "ArrowUp", "End"]), "Enter"] : []) await page.keyboard.press(key);
    return `choose in ${menu?.name}`;
  }],
  [4, async (page, luck) => {
    const key = luck.pick(KEYS);
    const isLeaving = LEAVING.test((await focused(page))?.trim() ?? "") || (await page.evaluate(() => document.activeElement.matches(".picker")));
    if (!isLeaving) await page.keyboard.press(key);
    return `press ${key}`;
  }],
  [1.5, async (page, luck) => {
    const scrubber = await aim(page, luck, ".scrubber .track");
    if (scrubber) await click(page, [scrubber.at[0] + (luck.share() * 0.4 - 0.5) * scrubber.size[0], scrubber.at[1]]);
    return "seek";
  }],
  [1, async (page, luck) => {
    const play = await aim(page, luck, ".play");
    if (play) await click(page, play.at);
    await page.waitForTimeout(luck.share() * 300);
    return "play or pause";
  }],
  [0.4, async (page) => {
    await reload(page);
    return "reload";
  }],
].flatMap(([weight, move]) => Array(weight * 10).fill(move));

async function assertLinkReplays(page) {
  const [link, { ticks, checksum }] = await page.evaluate(() => [arena.link(), arena.report()]);
  assert.equal(native("run", link, "--seconds", String(ticks / 20)).checksum, checksum, `the link differs from the page: ${link}`);
}

async function undoEverything(page) {
  await page.keyboard.press("Escape");
  await page.evaluate(() => arena.pause());
  await page.getByRole("button", { name: "Build a scene" }).dispatchEvent("click");
  await frames(page);
  const undo = page.getByRole("button", { name: "Undo", exact: true });
  while (await undo.isEnabled()) {
    await undo.dispatchEvent("click");
    await frames(page);
  }
}

for (let seed = FIRST_SEED; seed <= LAST_SEED; seed += 1) {
  test(`random walk ${seed}: no crash, the link always replays the page, and undo leads back to the start`, () => site.visit(async (page) => {
    const [luck, steps] = [dice(seed), []];
    await load(page, SCENES[seed % SCENES.length]);
    const start = await scenarioOf(page);
    try {
      for (let step = 1; step <= STEPS; step += 1) {
        steps.push(await luck.pick(MOVES)(page, luck));
        await frames(page);
        assert.ok(await page.locator("#crash").isHidden(), await page.locator("#crash-cause").textContent());
        if (step % CHECK_EVERY === 0) await assertLinkReplays(page);
      }
      await undoEverything(page);
      assert.deepEqual(await scenarioOf(page), start);
      await assertLinkReplays(page);
    } catch (error) {
      throw new Error(`after ${steps.length} steps, the last of them:\n${steps.slice(-12).join("\n")}`, { cause: error });
    }
  }, { permissions: ["clipboard-write"] }));
}
