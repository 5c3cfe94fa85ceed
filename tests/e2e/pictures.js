// Makes the README's pictures from the built site: `./x pictures`.

import { writeFileSync } from "node:fs";
import path from "node:path";

import gifenc from "gifenc";
import { PNG } from "pngjs";

import { centre, frames, ROOT, startSite } from "./harness.js";

const FRAME_MS = 80;
const site = await startSite();

// The tour's first figure, on a clock that stands still while a frame is taken.
async function animation(page) {
  await page.clock.install();
  await page.goto(`${site.address}tour/`);
  const figure = page.locator("#two-wishes");
  await figure.locator(".caption:not(:empty)").waitFor();
  await page.clock.pauseAt(Date.now() + 60_000);
  const { x, y, width, height } = await figure.boundingBox();
  const clip = { x: x - 12, y: y - 12, width: width + 24, height: height + 24 };
  const shots = [];
  async function film(ms, act = () => {}) {
    for (let time = FRAME_MS; time <= ms; time += FRAME_MS) {
      await act(time / ms);
      await page.clock.runFor(FRAME_MS);
      shots.push(PNG.sync.read(await page.screenshot({ clip })));
    }
  }

  const [fromX, fromY] = await centre(figure.getByRole("slider"));
  await page.mouse.move(fromX, fromY);
  await film(800);
  await page.mouse.down();
  await film(480, (share) => page.mouse.move(fromX - 215 * share, fromY + 10 * share));
  await page.mouse.up();
  await film(3600);
  await figure.getByLabel("An arbiter picks").check();
  await film(3200);
  writeFileSync(path.join(ROOT, "docs/tour.gif"), encode(shots));
}

// A pixel that is as it was in the frame before is left transparent, which keeps the file small.
function encode(shots) {
  const samples = Buffer.concat(shots.filter((_, index) => index % 10 === 0).map((shot) => shot.data));
  const palette = gifenc.quantize(new Uint8Array(samples), 127);
  const [gif, unchanged] = [gifenc.GIFEncoder(), palette.length];
  let before = null;
  for (const { data, width, height } of shots) {
    const colours = gifenc.applyPalette(new Uint8Array(data), palette);
    const changes = colours.map((colour, index) => (before?.[index] === colour ? unchanged : colour));
    const options = { delay: FRAME_MS, dispose: 1, transparent: true, transparentIndex: unchanged };
    gif.writeFrame(changes, width, height, before ? options : { ...options, palette: [...palette, [0, 0, 0]] });
    before = colours;
  }
  gif.finish();
  return gif.bytes();
}

async function screenshot(page) {
  await page.evaluate(() => arena.seek(105));
  await page.waitForTimeout(1500);
  await frames(page);
  await page.screenshot({ path: path.join(ROOT, "docs/screenshot.png") });
}

await site.visit(animation, { colorScheme: "light" });
await site.visit(screenshot, { colorScheme: "light", viewport: { width: 1200, height: 630 } });
await site.stop();
