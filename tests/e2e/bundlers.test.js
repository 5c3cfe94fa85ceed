// A small game on the npm tarball, built by each bundler with its default settings, and run in the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";

import * as esbuild from "esbuild";
import { chromium } from "playwright-core";
import * as vite6 from "vite6";
import * as vite7 from "vite7";
import webpack from "webpack";

import { ROOT, serve, shows } from "./harness.js";

const GAME = `import { Simulation } from "arbiter-arena";
import { Arbiter, Scorer } from "arbiter-arena/core";

const [{ action }] = new Scorer().rank([{ name: "fetch", values: { resource: 1 }, to: [3, 4] }]);
const arbiter = new Arbiter();
arbiter.request({ source: action.name, priority: 50, to: action.to });
let [at, endings] = [[0, 0], []];
while (endings.length === 0) ({ at, endings } = arbiter.update({ at, speed: 5 }, 100));
const run = new Simulation("void-zone");
run.step(20);
document.body.textContent = [endings[0].source, endings[0].ending, run.report().ticks].join(" ");
`;

const root = realpathSync(mkdtempSync(path.join(tmpdir(), "arena-game-")));
const write = (name, text) => {
  mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
  writeFileSync(path.join(root, name), text);
};
const html = (script) => `<!doctype html><link rel="icon" href="data:,"><body><script ${script}></script>`;
write("package.json", '{"type": "module"}');
write("src/index.js", GAME);
write("index.html", html('type="module" src="/src/index.js"'));
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", path.join(ROOT, "target/arbiter-arena.tgz")], { cwd: root });

const browser = await chromium.launch({ executablePath: process.env.CHROME });
after(() => browser.close());
after(() => rmSync(root, { recursive: true }));

async function assertPlays(address) {
  const [page, errors] = [await browser.newPage(), []];
  page.on("pageerror", (error) => errors.push(String(error)));
  await page.goto(address);
  await shows(page.locator("body"), "fetch arrived 20").catch(() => {});
  assert.deepEqual([await page.locator("body").innerText(), errors], ["fetch arrived 20", []]);
  await page.close();
}

async function assertBuildPlays() {
  const { server, address } = await serve(path.join(root, "dist"), "/");
  await assertPlays(address).finally(() => server.close());
  rmSync(path.join(root, "dist"), { recursive: true });
}

for (const vite of [vite6, vite7]) {
  const options = { root, logLevel: "error" };

  test(`Vite ${vite.version} builds it`, async () => {
    await vite.build(options);
    await assertBuildPlays();
  });

  test(`Vite ${vite.version} serves it`, async () => {
    const server = await vite.createServer({ ...options, server: { host: "127.0.0.1" } });
    await server.listen();
    await assertPlays(server.resolvedUrls.local[0]).finally(() => server.close());
  });
}

test("esbuild builds it", async () => {
  const { warnings } = await esbuild.build({ absWorkingDir: root, entryPoints: ["src/index.js"], bundle: true, outfile: "dist/main.js" });
  assert.deepEqual(warnings, []);
  write("dist/index.html", html('src="main.js"'));
  await assertBuildPlays();
});

test("webpack builds it", async () => {
  const result = await promisify(webpack)({ context: root, mode: "production", output: { path: path.join(root, "dist") } });
  assert.deepEqual(result.toJson().errors, []);
  write("dist/index.html", html('src="main.js"'));
  await assertBuildPlays();
});
