// The npm tarball, as somebody gets it who has nothing else; and the game that is served with the site.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { ROOT, shows, startSite } from "./harness.js";

const folder = mkdtempSync(path.join(tmpdir(), "arena-package-"));
const installed = path.join(folder, "node_modules/arbiter-arena/module");
const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" });
const node = (code) => run("node", "--input-type=module", "--eval", code).trim();
const tsc = (...words) => run(path.join(ROOT, "tests/e2e/node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022", ...words);
writeFileSync(path.join(folder, "package.json"), '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", "--no-fund", path.join(ROOT, "target/arbiter-arena.tgz"));

const site = await startSite();
after(() => site.stop());
after(() => rmSync(folder, { recursive: true }));

test("the manual's examples pass tsc --strict, and print what they say", () => {
  const examples = [...readFileSync(path.join(ROOT, "docs/library.md"), "utf8").matchAll(/```ts\n(.*?)```/gs)].map((it) => it[1]);
  assert.equal(examples.length, 5);
  examples.forEach((code, index) => writeFileSync(path.join(folder, `${index}.ts`), code));
  tsc(...examples.map((_, index) => `${index}.ts`));
  examples.forEach((code, index) => {
    const said = [...code.matchAll(/console\.log.*\/\/ (.*)/g)].map((it) => it[1]);
    assert.deepEqual(run("node", `${index}.js`).trim().split("\n"), said);
  });
});

test("the example game and the package's loader pass the type checker", () => {
  writeFileSync(path.join(folder, "game.js"), readFileSync(path.join(ROOT, "www/example/game.js")));
  writeFileSync(path.join(folder, "load.js"), readFileSync(path.join(installed, "load.js")));
  tsc("--checkJs", "--noEmit", "game.js", "load.js");
});

test("a simulation gives the pinned checksums, goes back, and opens its own link", () => {
  const pins = [...readFileSync(path.join(ROOT, "tests/determinism.rs"), "utf8").matchAll(/\("(void-zone|mirror)", "linear", "(\w+)"\)/g)];
  assert.equal(pins.length, 2);
  for (const [, name, checksum] of pins) {
    const code = `import { Simulation } from "arbiter-arena";
      const run = new Simulation("${name}");
      run.step(1300);
      run.seek(1200);
      console.log(run.report().checksum, new Simulation(run.link()).report().checksum);`;
    assert.equal(node(code), `${checksum} ${checksum}`);
  }
});

test("bad input throws with its place and its cause, and the object goes on working", () => {
  const cases = {
    "arbiter.request({ source: 'a', priority: 300 })": /^request.priority: .*300/,
    "arbiter.request({ source: 'a', priority: 1, too: [0, 0] })": /unknown field `too`/,
    "arbiter.request({ source: 'a', priority: 1, to: [NaN, 0] })": /^request.to/,
    "arbiter.update({ at: [0, 0], speed: 1 })": /^elapsedMs/,
    "arbiter.keepOut(9, [{ at: [0, 0], radius: -1 }])": /^zones.radius/,
    "new Scorer({ role: 'bard' })": /^options.role: .*healer/,
    "new Scorer().rank([{ name: 'a', values: {}, consider: [{ input: 'x', curve: [[0, 1]] }] }])": /"a" needs "x"/,
    "new Scorer({ curve: 'steep' })": /^options.curve: .*diminishing/,
    "new Scorer().rank([{ name: 'a', values: {} }, null])": /^actions\[1\]/,
    "new Scorer().rank('all')": /^actions: .*array/,
    "arbiter.dryRun({ source: 'a', priority: 1 })": /^unit/,
    "respond([[0, 2]], 0)": /^curve/,
    "new Simulation('dungon')": /did you mean "dungeon"/,
    "new Simulation('empty').step(-1)": /^ticks/,
  };
  const calls = Object.keys(cases).map((it) => `try { ${it}; console.log("no error"); } catch (error) { console.log(error.message); }`);
  const lines = node(`import { Arbiter, Scorer, Simulation, respond } from "arbiter-arena";
    const arbiter = new Arbiter();
    ${calls.join("\n")}
    arbiter.request({ source: "a", priority: 1, to: [9, 0] });
    console.log(arbiter.update({ at: [0, 0], speed: 2 }, 500).at.join());`).split("\n");
  Object.values(cases).forEach((cause, index) => assert.match(lines[index], cause));
  assert.equal(lines.at(-1), "1,0");
});

test("a ranked action is the game's own object, its parts add up, and a running one holds only within the margin", () => {
  const results = node(`import { Scorer } from "arbiter-arena/core";
    const target = { id: 7n };
    target.self = target;
    const [cast, rival] = [{ name: "cast", values: { damage: 0.2, survival: 0.1 }, target }, { name: "rival", values: { damage: 1 } }];
    const best = (switchMargin, running = cast) => new Scorer({ switchMargin }).rank([rival, running], {}, 1)[0].name;
    const [{ action, parts, score }] = new Scorer({ curve: "diminishing" }).rank([cast]);
    const isSum = Math.abs(parts.damage.points + parts.survival.points - score) < 1e-3;
    console.log(action === cast, isSum, score < new Scorer().score(cast.values), best(101), best(99), best(999, { name: "idle", values: {} }));`);
  assert.equal(results, "true true true cast rival rival");
});

test("the arbiter and the scorer load alone, and are under 150 KB gzipped", () => {
  const files = ["core.js", "load.js", "arena_core.js", "arena_core_bg.js"];
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(path.join(installed, name))).length, 0);
  assert.ok(bytes < 150_000, `${bytes} bytes`);
  rmSync(path.join(installed, "arena_simulation_bg.js"));
  assert.equal(node('import { Scorer } from "arbiter-arena/core"; console.log(new Scorer().score({ damage: 0.5 }));'), "75");
});

test("in the example game the bot dodges a fire, and goes on collecting", () => site.visit(async (page) => {
  await page.goto(`${site.address}example/index.html`);
  await shows(page.locator("#state"), "Moved by: errand");
  await page.evaluate(() => new MutationObserver(() => {
    window.hasDodged ||= document.querySelector("#state").textContent.includes("Moved by: dodge");
  }).observe(document.querySelector("#state"), { childList: true }));
  await page.getByRole("button").click();
  await page.waitForFunction(() => window.hasDodged);
  page.setDefaultTimeout(40_000);
  await shows(page.locator("#state"), /Coins: [1-9]/);
}));
