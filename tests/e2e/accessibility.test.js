// Every tab and dialog, in both themes, as axe sees them.

import { after, test } from "node:test";

import axe from "axe-core";

import { assertAccessible, load, press, startSite, step, tab, watch } from "./harness.js";

const site = await startSite();
after(() => site.stop());

for (const colorScheme of ["dark", "light"]) {
  test(`nothing serious in the ${colorScheme} theme`, () => site.visit(async (page) => {
    await page.evaluate(axe.source);
    await assertAccessible(page, "comparison");
    await load(page, "dungeon");
    await step(page, 400);
    for (const name of ["Decisions", "Why", "Targets", "History", "Findings", "Server", "Placement", "Edit", "Scene", "Events"]) {
      await tab(page, name);
      await assertAccessible(page, name);
    }
    for (const name of ["Learn", "Lab", "Share", "Open link…", "Settings", "The page and its keys", "Glossary", "Manual", "Dungeon"]) {
      await press(page, name);
      await assertAccessible(page, name);
      await press(page, "Close");
    }
    for (const name of ["Lab", "Tournament"]) await press(page, name);
    await assertAccessible(page, "Tournament");
    await press(page, "Close");
    for (const name of ["Build a brain", "+ Add a rule", "Copy the class", "As text"]) {
      await press(page, name);
      await assertAccessible(page, name);
    }
    await press(page, "Watch");
    await watch(page, { version: 1, bots: [{ name: "Mage", at: [0, 0] }], enemies: [{ name: "Lich", kind: "boss", at: [4, 0] }] });
    await step(page, 600);
    await press(page, "Why did Mage die?");
    await press(page, "Show");
    await assertAccessible(page, "a death");
    await load(page, "#lesson/priority-ladder");
    for (const name of ["Shake on the spot", "Skip to the end", "Fix it", "Show me"]) {
      await press(page, name);
      await assertAccessible(page, name);
    }
  }, { colorScheme }));
}
