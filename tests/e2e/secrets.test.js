// A server's configuration file holds passwords. They may go back to their owner, and nowhere else.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { inflateRawSync } from "node:zlib";

import { chooseFile, download, drop, fixture, load, press, pressAll, reload, shows, startSite, startWith, type } from "./harness.js";

const site = await startSite();
after(() => site.stop());

const PASSWORD = "planted-password";
const CONF = `[worldserver]\nLoginDatabaseInfo = "127.0.0.1;3306;bots;${PASSWORD};auth"\n# ${PASSWORD}\nPlayerbot.AI.Weighting.DamageWeight = 170 # ${PASSWORD}\n`;

// A text with all that is packed in it, however deep.
function unpacked(text) {
  const inflate = (packed) => {
    try {
      return unpacked(String(inflateRawSync(Buffer.from(packed, "base64url"))));
    } catch {
      return "";
    }
  };
  return [text, ...(text.match(/[\w-]{20,}/g) ?? []).map(inflate)].join("\n");
}

const storage = async (page) => unpacked(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage])));

test("a planted password is in no storage, link or download but its owner's exported file", () => site.visit(async (page) => {
  await load(page, "void-zone");
  await drop(page, { "worldserver.conf": CONF });
  await shows(page.locator(".notes"), "DamageWeight");
  const texts = [await storage(page), await download(page, "Just our keys"), await download(page, "A weight profile")];
  assert.equal(String(await download(page, "My file, with the changes")), CONF);

  await press(page, "Compare");
  await type(page, "Seeds", "2");
  texts.push(await download(page, "Export JSON"), await download(page, "Export CSV"));
  // By mistake, it is also entered in a tournament.
  await press(page, "Tournament");
  await drop(page, { "worldserver.conf": CONF });
  await page.getByLabel("More brains").fill(CONF);
  await page.getByLabel("Seconds").fill("1");
  await press(page, "Run");
  await shows(page.locator(".caution"), "worldserver.conf");
  texts.push(await download(page, "Export JSON"), await download(page, "Export CSV"));
  await press(page, "Close");
  await page.evaluate(() => arena.set("scoring.weight.damage", 180));
  texts.push(await page.evaluate(() => arena.link()), await download(page, "Save file"));
  await press(page, "Saved work");
  texts.push(await download(page, "Export all"));
  await reload(page);
  texts.push(await storage(page));
  assert.deepEqual(texts.filter((it) => unpacked(String(it)).includes(PASSWORD)), []);
  assert.match(texts.at(-1), /DamageWeight = 170/);

  await pressAll(page, "Lab", "Files");
  await chooseFile(page, "Choose my file again…", "worldserver.conf", Buffer.from(CONF));
  assert.equal(String(await download(page, "My file, with the changes")), CONF.replace("170", "180"));
}));

test("the whole file that release 0.2.0 stored is cleared", () => site.visit(async (page) => {
  const frozen = fixture("0.2.0/storage.json");
  assert.ok(unpacked(frozen).includes(PASSWORD));
  await startWith(page, site.address, JSON.parse(frozen));
  assert.ok(!(await storage(page)).includes(PASSWORD));
}));
