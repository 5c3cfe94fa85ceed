// Finds the page's controls from the page itself, and uses them as people do.

import { frames } from "./harness.js";

export const WAYS = ["click", "double click", "keyboard"];

const NUMBERS = ["0", "1", "2", "3", "0.5", "-4", "1e9", ""];
const TEXTS = ["Ada", "Mage", "tank", "<b>", " ", "", "7", "{"];

// Every control that can be used just now. Its `sort` is such as "select" or "input range". Its `kind`
// also says where it is and what it is called, but is the same for all the rows of a list.
export function findControls(page) {
  return page.evaluate(() => {
    const NATIVE = "button, select, input, textarea, summary, a[href], [role=slider], canvas[tabindex]";
    const ROW = "li, td, .setting-row, .earlier, .prose, .checks, .guesses, .timeline, .console";
    const looksUsable = (it) => /pointer|grab/.test(getComputedStyle(it).cursor);
    const isDrawn = (it) => !it.closest(`${NATIVE}, label`) && looksUsable(it) && !looksUsable(it.parentElement);
    const nameOf = (it) => it.ariaLabel ?? it.closest("label")?.firstElementChild.textContent ?? it.textContent;
    const root = document.querySelector("dialog[open]") ?? document.body;
    const elements = [...root.querySelectorAll("*")].filter((it) =>
      it.checkVisibility() && (it.matches(NATIVE) || isDrawn(it)) && !it.matches(':disabled, [href*="://"], [href^="tour/"]'));
    window.controls = elements;
    return elements.map((element, index) => {
      const tag = element.matches(NATIVE) ? element.localName : "drawn";
      const sort = [tag, element.getAttribute("type"), element.role].filter(Boolean).join(" ");
      const place = root === document.body ? element.closest("[role=tabpanel], .task")?.ariaLabel : root.querySelector("h2").textContent;
      // The brain editor's rows are sentences, whose controls all differ.
      const row = element.closest(".words, .rule-head:not(button)") ? null : element.closest(ROW);
      const name = row
        ? `${row.closest("ul, ol, table, div").ariaLabel ?? "a row"}: ${element.classList[0]?.split("-")[0] ?? ""}`
        : element.matches(".picker") ? "gallery" : nameOf(element).replace(/[\d.]+| · .*/g, "").trim().slice(0, 24);
      const isWayOut = element.matches("[role=tab], .dialog-head *, dialog > .segments *, header *:not(.menu-items *), .menu > button, .tabs .menu-items *");
      return { index, sort, kind: `${place ?? "Page"} / ${sort} / ${name}`, isInner: Boolean(element.closest(".menu-items, [role=tabpanel]")), isWayOut };
    });
  });
}

// Says whether the control was still there, and within reach.
export async function useControl(page, { index, sort }, way, luck) {
  const at = await page.evaluate(([place, needsFocus]) => {
    const element = window.controls[place];
    element.scrollIntoView({ block: "nearest" });
    if (needsFocus) element.focus();
    const box = element.getBoundingClientRect();
    const middle = [box.x + box.width / 2, box.y + box.height / 2];
    const isReached = needsFocus ? document.activeElement === element : (element.closest("label") ?? element).contains(document.elementFromPoint(...middle));
    return isReached ? middle : null;
  }, [index, way === "keyboard" || sort === "select"]);
  if (!at) return false;

  if (sort === "select") {
    await chooseEntry(page, way, luck);
  } else if (way === "keyboard") {
    for (const key of keysFor(sort)) await page.keyboard.press(key);
  } else {
    await page.mouse.click(...at, { clickCount: way === "click" ? 1 : 2 });
  }
  if (/^(textarea|input (text|number))/.test(sort)) {
    await page.keyboard.press("Control+a");
    const text = luck.pick(sort === "input number" ? NUMBERS : TEXTS);
    await (text ? page.keyboard.type(text) : page.keyboard.press("Backspace"));
    await page.keyboard.press(way === "keyboard" ? "Enter" : "Tab");
  }
  await frames(page);
  return true;
}

function keysFor(sort) {
  if (/range|slider/.test(sort)) return ["ArrowLeft", "ArrowDown"];
  if (sort.startsWith("canvas")) return ["ArrowRight", "Enter"];
  if (sort === "input checkbox") return ["Space"];
  return /^(input|textarea)/.test(sort) ? [] : ["Enter"];
}

// A headless browser draws no list to click in, so the mouse's choice is made through the driver.
async function chooseEntry(page, way, luck) {
  if (way === "keyboard") {
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    return;
  }
  const menu = await page.evaluateHandle(() => document.activeElement);
  const count = await menu.evaluate((it) => it.options.length);
  if (count < 2) return;
  await menu.selectOption({ index: 1 + Math.floor(luck.share() * (count - 1)) }, { force: true, timeout: 10_000 }).catch((error) => {
    // A running fight may have replaced it, or its entries.
    if (!/not attached|did not find/i.test(error.message)) throw error;
  });
}
