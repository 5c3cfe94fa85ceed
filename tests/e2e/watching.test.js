// Following a fight: the first screen, the frames, the feed, deaths, the plot and what can be taken along.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { ROOT, centre, download, frames, native, pick, press, reload, report, scenarioOf, shows, startSite, step, tab, watch } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const HEALING = "scoring.role.healer.group_protection";
const heroic = JSON.parse(readFileSync(`${ROOT}/www/scenarios/dungeon-heroic.json`, "utf8"));
const WIPE = { ...heroic, settings: { ...heroic.settings, [HEALING]: 0.1 } };

test("the first screen is calm: few controls, large arenas, and the ladder and the top scores in view", () => site.visit(async (page) => {
  for (const ticks of [20, 50, 40, 200]) {
    await step(page, ticks);
    await frames(page);
    const { controls, share, lowest } = await page.evaluate(() => {
      const all = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
      const boxes = (selector) => all(selector).map((it) => it.getBoundingClientRect());
      return {
        controls: all("button, input, select, summary, a, [role=listbox]").length,
        share: boxes("canvas").reduce((sum, it) => sum + it.width * it.height, 0) / (1440 * 900),
        lowest: Math.max(...boxes(".ladder li, .scores button").map((it) => it.bottom)),
      };
    });
    assert.ok(controls <= 40 && share >= 0.45 && lowest <= 900, JSON.stringify({ controls, share, lowest }));
  }
}));

test("a death has a rescue, which can be watched, kept and undone", () => site.visit(async (page) => {
  await watch(page, WIPE);
  const [death] = native("deaths", await page.evaluate(() => arena.link()), "--seconds", "90");
  // While the page plays ahead, new marks take over the elements of old ones, so this goes by the place.
  await page.locator(".mark.end").waitFor();
  await page.mouse.click(...(await centre(page.locator(".mark.death").first())));
  assert.equal((await report(page)).ticks, death.t_ms / 50 + 1);
  await shows(page.getByRole("tabpanel"), death.cause);
  await shows(page.locator(".party .dead"), death.bot);
    await shows(page.locator(".remedy"), death.rescue.text);
  await press(page, "Watch it");
  await shows(page.locator(".arena-title"), "Healer: group protection");
  assert.ok((await report(page)).ticks < death.t_ms / 50);
  await page.getByRole("button", { name: "Apply" }).dblclick();
  assert.equal((await scenarioOf(page)).settings[HEALING], undefined);
  assert.equal(await page.locator("canvas").count(), 1);
  await shows(page.getByRole("tabpanel"), "no longer dies at this moment");
  await press(page, "Undo");
  assert.equal((await scenarioOf(page)).settings[HEALING], 0.1);
}));

test("a hung healer is the first finding, and one click takes the hang back", () => site.visit(async (page) => {
  await watch(page, { ...heroic, events: [{ at_ms: 8000, do: "fault", bot: "Priest", kind: "hang" }] });
  await tab(page, "Findings");
  const first = page.locator(".findings li").first();
  await shows(first, /Its update hangs.*Without Priest's hang at 8.0 s/);
  await first.getByRole("button", { name: "Apply" }).click();
  assert.equal((await scenarioOf(page)).events, undefined);
}));

test("the frames name the boss's cast, the feed leads back, an enemy shows its plans, and the end has each part", () => site.visit(async (page) => {
  await watch(page, "void-zone");
  await step(page, 70);
  await shows(page.getByRole("group", { name: "Boss" }), /Warden.*attacks Paladin.*Next: Wither/);
  await step(page, 100);
  await page.getByRole("button", { name: /Void Zone under/ }).first().click();
  assert.ok((await report(page)).ticks < 80);
  for (let unit = 0; unit < 5 && !(await page.locator(".threats").count()); unit += 1) {
    await page.keyboard.press("n");
    await frames(page);
  }
  await shows(page.locator(".threats .holder"), "Paladin");
  await shows(page.getByRole("list", { name: "Coming mechanics" }), /Ruin.*Hits all foes in sight/);
  await step(page, 1600);
  await shows(page.getByRole("row", { name: /^Priest/ }), /\d{3}/);
  await watch(page, "arena");
  await shows(page.getByRole("group", { name: "Score" }), "3 – 3");
}));

test("settings are searched, show their defaults, and can be compared with them", () => site.visit(async (page) => {
  await watch(page, WIPE);
  await press(page, "Settings");
  await page.getByLabel("Search the settings").fill("snapshot");
  await shows(page.locator(".setting"), "perception.snapshot_ms");
  await page.getByLabel("Search the settings").fill("");
  await page.getByRole("button", { name: /^Only the \d changed/ }).click();
  await frames(page);
  assert.deepEqual((await page.locator(".setting code").allTextContents()).sort(), Object.keys(WIPE.settings).sort());
  await press(page, "Close");
  await press(page, "The default weights");
  await shows(page.locator(".arena-title"), "Healer: group protection = 2");
  await watch(page, { ...heroic, settings: { "movement.bypass.kiting": true } });
  await shows(page.locator('[data-source="kiting"]'), "bypasses");
}));

test("the arena and the plot are saved for a slide", () => site.visit(async (page) => {
  await watch(page, "mage-kiting");
  await step(page, 200);
  assert.equal((await download(page, "The arena, as PNG")).subarray(1, 4).toString(), "PNG");
  assert.match(String(await download(page, "The plot, as SVG")), /^<svg.*Arcane Blast/s);
  assert.match(String(await download(page, "The plot, as CSV")), /^seconds,.*Arcane Blast.*,chosen\n[^]*,Arcane Blast\n/);
  await page.getByLabel("Plot", { exact: true }).selectOption("Target distance");
  assert.match(String(await download(page, "The plot, as CSV")), /^seconds,Target distance\n/);
}));

test("a clip holds its 8 s of the fight, even on a slow computer", () => site.visit(async (page) => {
  await watch(page, "mage-kiting");
  await step(page, 200);
  page.setDefaultTimeout(180_000);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 2 });
  const clip = await download(page, "The next 8 s, as a clip");
  assert.equal((await report(page)).ticks, 360);
  const [seconds, width] = await page.evaluate(async (text) => {
    const video = document.createElement("video");
    video.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))]));
    await new Promise((done, fail) => Object.assign(video, { onloadeddata: done, onerror: fail }));
    return [video.duration, video.videoWidth];
  }, clip.toString("base64"));
  assert.ok(seconds === 8 && width > 500, `${seconds} s, ${width} px`);
}, { reducedMotion: "reduce" }));

test("a term explains itself, the manual opens in the page, and the gallery and the mode outlast a reload", () => site.visit(async (page) => {
  await page.locator(".banner .term", { hasText: "arbiter" }).hover();
  await shows(page.getByRole("tooltip"), "The referee");
  await press(page, "Manual");
  await page.getByRole("link", { name: "Glossary" }).click();
  await shows(page.locator(".manual td"), "The referee");
  await press(page, "Close");
  await pick(page, "empty");
  await reload(page);
  await tab(page, "Scene");
  await pick(page, "server");
  assert.equal(await page.locator(".toolbar").count(), 0);
  await shows(page.getByRole("tab"), "Server");
}));
