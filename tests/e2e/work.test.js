// Getting work in and out of the page, and never losing it.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { chooseFile, load, mouseIn, native, pack, pick, press, ready, report, saved, shows, startSite, step } from "./harness.js";

const site = await startSite();
after(() => site.stop());

async function makeWork(page) {
  await load(page, "empty");
  await step(page, 30);
  await press(page, "Bot");
  await mouseIn(page, [80, 56]).click([3, -3]);
  return report(page);
}

const openFile = (page, name, buffer) => chooseFile(page, "Open file…", name, buffer);

test("the page and the command line agree on every built-in", () => site.visit(async (page) => {
  for (const { name } of native("list")) {
    await load(page, name);
    await step(page, 300);
    assert.deepEqual(await report(page), native("run", name, "--seconds", "15"));
    assert.deepEqual(await report(page), native("run", await page.evaluate(() => arena.link()), "--seconds", "15"));
  }
}));

test("the JavaScript API seeks, plays, and throws an Error on bad input", () => site.visit(async (page) => {
  await load(page, "dungeon");
  await step(page, 150);
  const expected = await report(page);
  await page.evaluate(() => [arena.seek(900), arena.seek(150)]);
  assert.deepEqual(await report(page), expected);

  const messages = await page.evaluate(() => {
    const calls = [() => arena.load("nowhere"), () => arena.load({ version: 1, bots: [{}] }), () => arena.load(), () => arena.step(-1)];
    return calls.map((call) => {
      try {
        return call();
      } catch (error) {
        return error instanceof Error && error.message;
      }
    });
  });
  [/no built-in scenario/, /bots\[0\].*name/, /plain object/, /whole number/].forEach((it, at) => assert.match(messages[at], it));
  assert.deepEqual(await report(page), expected);

  await page.evaluate(() => arena.play());
  await page.waitForFunction(() => arena.report().ticks > 155);
  await page.evaluate(() => arena.pause());
  await shows(page.locator(".play"), "Play");
}));

test("a reload restores the work, and a saved file opens again", () => site.visit(async (page) => {
  const work = await makeWork(page);
  await page.reload();
  await ready(page);
  assert.deepEqual(await report(page), work);

  const file = Buffer.from(`\ufeff${JSON.stringify(await saved(page))}`, "utf16le");
  await pick(page, "dungeon");
  await openFile(page, "mine.json", file);
  await shows(page.locator(".banner"), "Empty arena");
  await step(page, 30);
  assert.deepEqual(await report(page), work);
}));

test("a bad file or link names the place and the cause, and leaves the work alone", () => site.visit(async (page) => {
  const work = await makeWork(page);
  await openFile(page, "bad.json", Buffer.from('{"version": 1,\n"bots": [{"name": "A", "at": "x"}]}'));
  await shows(page.getByRole("alert"), /bad\.json: bots\[0\]\.at \(line 2.*\[x, y\]/);

  const cut = (await page.evaluate(() => arena.link())).slice(0, -20);
  await page.goto(cut);
  await shows(page.getByRole("alert"), /link: it is cut short/);

  await press(page, "Open link…");
  await page.getByLabel("Link", { exact: true }).fill(pack({ scenario: { version: 1, arena: { width: -1 } } }));
  await page.keyboard.press("Enter");
  await shows(page.getByRole("dialog"), /arena\.width: -1 is outside/);
  assert.deepEqual(await report(page), work);
}));

test("a link from elsewhere opens whole, as text, and the earlier work can be had back", () => site.visit(async (page) => {
  const work = await makeWork(page);
  const markup = "<img src=x onerror=alert(1)>";
  const scenario = { version: 1, title: markup, description: markup, bots: [{ name: markup, at: [0, 0] }] };
  await page.goto("about:blank");
  await page.goto(site.address + pack({ scenario, tick: 7, revision: "0.old" }));
  await ready(page);
  await shows(page.getByRole("status"), /earlier work is kept.*fight may differ/);
  await shows(page.locator("aside h2"), markup);
  assert.deepEqual([(await report(page)).ticks, await page.locator("img").count()], [7, 0]);

  await page.reload();
  await ready(page);
  await page.locator(".picker").click();
  await page.getByRole("button", { name: /^Empty arena, 2/ }).click();
  assert.deepEqual(await report(page), work);
}));

test("without storage the page works, and says that it keeps nothing", () => site.visit(async (page) => {
  await makeWork(page);
  await shows(page.getByRole("alert"), "not keeping your work");
}, {
  prepare: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
}));

test("a link to a distant tick leaves the page usable, and its replay can be stopped", () => site.visit(async (page) => {
  await shows(page.locator(".remark"), /Replaying to/);
  await press(page, "Share");
  assert.match(await page.getByLabel("Link", { exact: true }).inputValue(), /#v1\./);
  await page.keyboard.press("Escape");
  await press(page, "Stop here");
  assert.ok((await report(page)).ticks < 100_000);
}, { at: site.address + pack({ tick: 140_000, scenario: { version: 1, repeat: { count: 400 }, bots: [{ name: "Ada", at: [0, 0] }] } }) }));

test("a refused clipboard leaves the link there to copy by hand", () => site.visit(async (page) => {
  await press(page, "Share");
  await press(page, "Copy link");
  await shows(page.getByRole("status"), /refused; copy it from the box/);
  assert.match(await page.getByLabel("Link", { exact: true }).inputValue(), /#v1\./);
}, { prepare: () => Object.defineProperty(navigator, "clipboard", { value: { writeText: () => Promise.reject(new Error("denied")) } }) }));

test("full storage is reported, and the work can still be saved as a file", () => site.visit(async (page) => {
  await makeWork(page);
  await shows(page.locator(".notice"), /file/);
  assert.equal((await saved(page)).events.length, 1);
}, { prepare: () => { Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }; } }));

test("a file that holds a link opens at the link's tick", () => site.visit(async (page) => {
  const work = await makeWork(page);
  const shortcut = `[InternetShortcut]\r\nURL=${await page.evaluate(() => arena.link())}\r\n`;
  await load(page, "dungeon");
  await openFile(page, "fight.url", Buffer.from(shortcut));
  await shows(page.locator(".banner"), "Empty arena");
  assert.deepEqual(await report(page), work);
}));

test("a browser that is too old is told so, and its storage is left alone", () => site.visit(async (page) => {
  assert.ok(await page.locator("#too-old").isHidden());
  await page.route(`${site.address}?old`, async (route) => {
    const body = await (await route.fetch()).text();
    await route.fulfill({ contentType: "text/html", body: body.replaceAll(":popover-open", ":unknown-to-it") });
  });
  await page.addInitScript(() => addEventListener("TrunkApplicationStarted", () => (window.hasLoaded = true)));
  await page.goto(`${site.address}?old`);
  await page.waitForFunction(() => window.hasLoaded);
  assert.match(await page.locator("body").innerText(), /^This browser is too old.*Safari 17.*114.*Firefox 126[^\n]*$/s);
  assert.equal(await page.evaluate(() => window.arena), undefined);
}));
