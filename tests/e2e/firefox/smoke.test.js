// The built site in Firefox. Run it with `./x firefox`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import puppeteer from "puppeteer-core";

import { ROOT, serve } from "../harness.js";

const read = (file) => readFileSync(path.join(ROOT, file), "utf8");
const { server, address } = await serve();
const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
after(() => browser.close().finally(() => server.close()));

const page = await browser.newPage();
const errors = [];
page.on("pageerror", (error) => errors.push(String(error)));
await page.setViewport({ width: 1440, height: 900 });
await page.goto(address);
await page.waitForFunction(() => window.arena);

test("the page plays and draws, pauses on a click, and runs a batch in its workers", async () => {
  const click = (text) => page.locator(`button::-p-text(${text})`).click();
  await page.waitForFunction(() => arena.report().ticks > 10);
  await click("Pause");
  const colours = await page.$eval("canvas", (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
  assert.ok(colours > 100);
  await click("Lab");
  await page.locator(".launcher .primary").click();
  await page.waitForSelector("table[aria-label=Means]", { timeout: 60_000 });
  assert.deepEqual(errors, []);
});

test("a minute of fighting has the checksums that are pinned natively", async () => {
  const pinned = [...read("tests/determinism.rs").matchAll(/\("([\w-]+)", "(\w+)", "(\w{16})"\)/g)];
  assert.ok(pinned.length > 0);
  for (const [, name, curve, checksum] of pinned) {
    const scenario = JSON.parse(read(`www/scenarios/${name}.json`));
    scenario.settings = { ...scenario.settings, "scoring.curve": curve };
    const measured = await page.evaluate((it) => {
      arena.load(it);
      arena.step(1200);
      return arena.report().checksum;
    }, scenario);
    assert.equal(measured, checksum, name);
  }
});
