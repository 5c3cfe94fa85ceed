// Serves the built site from a sub-path, and drives it with a real mouse and keyboard.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync, gzipSync, inflateRawSync } from "node:zlib";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SUB_PATH = "/some/where/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
// The pixels that the page leaves round a fitted arena.
const FIT_MARGIN = 14;

export async function serve(folder = path.join(ROOT, "dist"), subPath = SUB_PATH) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const name = pathname.slice(subPath.length).replace(/(^|\/)$/, "$1index.html");
    // A page of the same origin in which nothing runs, from where a test can prepare the storage.
    if (name === "blank") return response.writeHead(200, { "content-type": TYPES[".html"] }).end('<link rel="icon" href="data:,">');
    const body = pathname.startsWith(subPath) && (await readFile(path.join(folder, name)).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[path.extname(name)] ?? "text/plain" });
    response.end(body || "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { server, address: `http://127.0.0.1:${server.address().port}${subPath}` };
}

export async function startSite() {
  const { server, address } = await serve();
  const browser = await chromium.launch({ executablePath: process.env.CHROME, args: ["--disable-quic", "--disable-gpu"] });

  return {
    address,
    // Runs `use` in a fresh browser profile, and fails on any page error or outside request.
    async visit(use, { at = address, until = ready, prepare, expectedProblem, ...options } = {}) {
      const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, colorScheme: "dark", ...options });
      const problems = [];
      context.setDefaultTimeout(15_000);
      context.on("weberror", (error) => problems.push(String(error.error())));
      context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
      context.on("request", (request) => /^(blob:|data:)/.test(request.url()) || request.url().startsWith(address) || problems.push(request.url()));
      if (prepare) await context.addInitScript(prepare);
      try {
        const page = await context.newPage();
        await page.goto(at);
        await until(page);
        const result = await use(page);
        assert.deepEqual(problems.filter((it) => !expectedProblem?.test(it)), []);
        return result;
      } finally {
        await context.close();
      }
    },
    async stop() {
      await browser.close();
      server.close();
    },
  };
}

export async function ready(page) {
  await page.waitForFunction(() => window.arena);
  await frames(page);
}

// The gzipped bytes of all that the page has fetched: the deferred part, and the rest.
export async function firstLoad(page) {
  const addresses = await page.evaluate(() => performance.getEntriesByType("resource").map((it) => it.name));
  const names = new Set(["index.html", ...addresses].map((it) => path.basename(it)));
  const bytes = { first: 0, deferred: 0 };
  for (const name of names) {
    bytes[name.startsWith("deferred-") ? "deferred" : "first"] += gzipSync(readFileSync(path.join(ROOT, "dist", name))).length;
  }
  return bytes;
}

export function frames(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

// Opens a scenario, and leaves the page in its mode.
export async function watch(page, scenario) {
  await page.evaluate((it) => arena.load(it), scenario);
  await frames(page);
}

// Opens a scenario to work on: with the tools out, and nothing folded away.
export async function load(page, scenario) {
  await watch(page, scenario);
  if (await page.locator(".task").count()) return;
  await build(page);
  await unfold(page);
}

export async function unfold(page) {
  await frames(page);
  for (const fold of await page.locator(".fold").all()) {
    if ((await fold.getAttribute("aria-expanded")) === "false") await fold.dispatchEvent("click");
  }
  await frames(page);
}

export async function build(page) {
  const mode = page.getByRole("button", { name: "Build a scene", pressed: false });
  if (!(await mode.count())) return;
  await mode.click();
  await frames(page);
  await tab(page, "Decisions");
  await page.evaluate(() => document.activeElement.blur());
  await frames(page);
}

export async function pick(page, name) {
  await page.locator(".picker").click();
  await page.locator(`[data-scenario="${name}"]`).click();
  await frames(page);
}

export const report = (page) => page.evaluate(() => arena.report());
export const step = (page, ticks) => page.evaluate((it) => arena.step(it), ticks);
export const unit = async (page, name) => (await report(page)).units.find((it) => it.name === name);

const MENUS = Object.entries({
  File: /^(Open link…|Open file…|Save file|Saved work)$/,
  Help: /^(The page and its keys|Glossary|Manual)$/,
  Compare: /^(With the arbiter|Direct calls|Jump to the first difference|Overlaid|Keep only the \w+|The default weights)$/,
  Show: /^Console$/,
  "Save for a slide": /^The (arena|plot|next \d+ s), as/,
});

// Presses a button, by way of its menu if it is in one.
export async function press(page, name) {
  const [menu] = MENUS.find(([, items]) => items.test(name)) ?? [];
  const opener = menu && page.getByRole("button", { name: menu, exact: true, expanded: false });
  if (menu && (await opener.count())) await opener.click();
  const button = page.getByRole("button", { name: name === "Settings" ? /^Settings/ : name, exact: true });
  // The lab has a bench of the same name as a menu, and that menu offers a mode both alone and beside.
  await (name === "Compare" ? button.last() : menu ? button.first() : button).click();
}

export async function tab(page, name) {
  await frames(page);
  if (await page.getByRole("tab", { name }).count()) return page.getByRole("tab", { name }).click();
  await press(page, "More");
  return press(page, name);
}

export const rung = (page, source) => page.locator(`[data-source="${source}"]`);

export async function type(page, label, text) {
  const box = page.getByLabel(label, { exact: true });
  await box.fill(text);
  await box.press("Enter");
}

// Types over a field's text with the keys, and does not press Enter.
export async function typeOnly(page, label, text) {
  await page.getByLabel(label, { exact: true }).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.type(text);
}

export async function reload(page) {
  await page.reload();
  await ready(page);
}

export async function anotherTab(page, address) {
  const other = await page.context().newPage();
  await other.goto(address);
  await ready(other);
  return other;
}

export const pack = (payload) => `#v1.${deflateRawSync(JSON.stringify(payload)).toString("base64url")}`;
export const unpack = (link) => JSON.parse(inflateRawSync(Buffer.from(link.match(/#v1\.([\w-]+)/)[1], "base64url")));
export const scenarioOf = async (page) => unpack(await page.evaluate(() => arena.link())).scenario;
export const focused = (page) => page.evaluate(() => {
  const { activeElement: it } = document;
  return it === document.body ? null : (it.ariaLabel ?? it.closest("label")?.firstElementChild.textContent ?? it.textContent);
});

export async function chooseFile(page, button, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
}

export async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFile(await file.path());
}

// The command line's JSON, for comparing the page with the native build.
export function native(...words) {
  const target = process.env.CARGO_TARGET_DIR ?? path.join(ROOT, "target");
  return JSON.parse(execFileSync(path.join(target, "debug", "arena"), [...words, "--json"]));
}

// The scenario as "Save file" gives it.
export async function saved(page) {
  return JSON.parse(await download(page, "Save file"));
}

// A mouse that takes yards, for an arena of this size that is fitted to the canvas.
export function mouseIn(page, [width, height]) {
  const pixels = async ([x, y]) => {
    const box = await page.locator("canvas").last().boundingBox();
    const scale = Math.min((box.width - 2 * FIT_MARGIN) / width, (box.height - 2 * FIT_MARGIN) / height);
    return [box.x + box.width / 2 + x * scale, box.y + box.height / 2 - y * scale];
  };
  return {
    click: async (at) => page.mouse.click(...(await pixels(at))),
    drag: async (from, to) => drag(page, await pixels(from), await pixels(to)),
  };
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 8 });
  await page.mouse.up();
  await frames(page);
}

// A finger that lifts while it is still moving. The events carry their own times, so that its speed
// is the same on a busy machine.
export async function flick(page, [x, y], [right, down]) {
  const [screen, start] = [await page.context().newCDPSession(page), Date.now() / 1000];
  for (const [index, type] of ["touchStart", "touchMove", "touchMove", "touchMove", "touchEnd"].entries()) {
    const touchPoints = type === "touchEnd" ? [] : [{ x: x + (right * index) / 3, y: y + (down * index) / 3 }];
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + index * 0.01 });
  }
}

export async function centre(locator) {
  const box = await locator.boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

export async function shows(locator, pattern) {
  await locator.filter({ hasText: pattern }).first().waitFor().catch(async () => {
    assert.fail(`expected ${pattern} in ${JSON.stringify(await locator.allTextContents())}`);
  });
}

export function assertNear(actual, expected, tolerance = 0.25) {
  const distance = Math.hypot(actual[0] - expected[0], actual[1] - expected[1]);
  assert.ok(distance <= tolerance, `${actual} is not near ${expected}`);
}

// A linear congruential generator: good enough, and the same everywhere.
export function dice(seed) {
  let state = Math.imul(seed, 2654435761) >>> 0;
  const share = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  return { share, pick: (list) => list[Math.floor(share() * list.length)] };
}

export const fixture = (name) => readFileSync(path.join(ROOT, "tests/fixtures", name), "utf8");

export async function pressAll(page, ...names) {
  for (const name of names) await press(page, name);
}

export const choose = (page, menu, entry) => page.getByRole("combobox", { name: menu, exact: true }).first().selectOption(entry);

export async function check(page, result) {
  await press(page, "Check");
  await shows(page.locator(".verdict"), result);
}

// Drops files on the page. `files` has their texts by their names.
export async function drop(page, files) {
  await page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(all)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

// Starts the page on this storage alone: each store's texts by their keys.
export async function startWith(page, address, stores) {
  await page.goto(`${address}blank`);
  await page.evaluate((all) => {
    for (const name of ["localStorage", "sessionStorage"]) {
      window[name].clear();
      for (const [key, text] of Object.entries(all[name] ?? {})) window[name].setItem(key, text);
    }
  }, stores);
  await page.goto(address);
  await ready(page);
}

// The page has to have been given axe's source.
export async function assertAccessible(page, where) {
  await frames(page);
  const { violations } = await page.evaluate(() => window.axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${where}: ${id}: ${html}`)), []);
}
