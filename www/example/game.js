// A bot collects coins, and drinks at a well when it is hurt. Lengths are in pixels.

import { Arbiter, Scorer } from "arbiter-arena/core";

/** @typedef {import("arbiter-arena/core").Point} Point */

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const state = /** @type {HTMLElement} */ (document.querySelector("#state"));

/** @type {Point} */
const WELL = [70, 350];
const [ERRAND, DODGE] = [100, 250];
const FIRE = { radius: 60, lastsMs: 5000, damagePerMs: 0.0006 };

/** @type {import("arbiter-arena/core").Action[]} */
const ACTIONS = [
  { name: "collect", values: { resource: 0.8 } },
  {
    name: "drink",
    values: { survival: 1 },
    consider: [
      { input: "health", curve: [[0.4, 1], [0.95, 0.45], [1, 0]] },
      // Near the well a sip is worth more, so the bot drinks its fill.
      { input: "wellDistance", curve: [[20, 1], [300, 0.6]] },
    ],
  },
];

const scorer = new Scorer();
const arbiter = new Arbiter({ unitsPerYard: 20 });
const bot = { at: /** @type {Point} */ ([360, 210]), speed: 150, health: 1, coins: 0 };
let coin = anywhere();
/** @type {{at: Point, radius: number, leftMs: number}[]} */
let fires = [];

/** @returns {Point} */
function anywhere() {
  return [30 + Math.random() * (canvas.width - 60), 30 + Math.random() * (canvas.height - 60)];
}

/** @param {Point} place @returns {number} */
function distanceTo(place) {
  return Math.hypot(place[0] - bot.at[0], place[1] - bot.at[1]);
}

/** @param {Point} at */
function light(at) {
  fires = [...fires.slice(-30), { at, radius: FIRE.radius, leftMs: FIRE.lastsMs }];
}

/** The nearest place that no fire reaches. @returns {Point | undefined} */
function wayOut() {
  const round = (/** @type {Point} */ [x, y]) => Array.from({ length: 16 }, (_, step) => {
    const [angle, reach] = [(step * Math.PI) / 8, FIRE.radius + 15];
    return /** @type {Point} */ ([x + Math.cos(angle) * reach, y + Math.sin(angle) * reach]);
  });
  const isSafe = (/** @type {Point} */ [x, y]) => x > 0 && y > 0 && x < canvas.width && y < canvas.height
    && fires.every((fire) => Math.hypot(fire.at[0] - x, fire.at[1] - y) > fire.radius);
  return fires.flatMap((fire) => round(fire.at)).filter(isSafe).sort((a, b) => distanceTo(a) - distanceTo(b))[0];
}

/** @param {number} elapsedMs */
function play(elapsedMs) {
  fires = fires.filter((fire) => (fire.leftMs -= elapsedMs) > 0);
  const isBurning = fires.some((fire) => distanceTo(fire.at) < fire.radius);

  // Each system asks for what it wants, and knows nothing of the other.
  const ranking = scorer.rank(ACTIONS, { health: bot.health, wellDistance: distanceTo(WELL) });
  arbiter.request({ source: "errand", priority: ERRAND, to: ranking[0].name === "drink" ? WELL : coin });
  if (isBurning) arbiter.request({ source: "dodge", priority: DODGE, to: wayOut() });
  else arbiter.cancel("dodge");
  arbiter.keepOut(DODGE, fires);
  const { at, holder } = arbiter.update(bot, elapsedMs);

  bot.at = at;
  if (isBurning) bot.health = Math.max(0, bot.health - FIRE.damagePerMs * elapsedMs);
  if (distanceTo(WELL) < 20) bot.health = Math.min(1, bot.health + 0.0005 * elapsedMs);
  if (distanceTo(coin) < 12) [coin, bot.coins] = [anywhere(), bot.coins + 1];
  const scores = ranking.map((it) => `${it.name} ${it.score.toFixed(0)}`).join(", ");
  state.textContent = `Coins: ${bot.coins} · Health: ${Math.round(bot.health * 100)}% · Scores: ${scores} · Moved by: ${holder ?? "nothing"}`;
}

/** @param {Point} at @param {number} radius @param {string} colour */
function disc([x, y], radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function draw() {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  disc(WELL, 24, "#1d5f8a");
  for (const fire of fires) disc(fire.at, fire.radius, "#f2643c66");
  disc(coin, 7, "#f5c542");
  disc(bot.at, 10, "#8fa8ff");
  pen.fillStyle = "#5fd38d";
  pen.fillRect(bot.at[0] - 14, bot.at[1] - 19, 28 * bot.health, 4);
}

/** @param {number} lastMs */
function nextFrame(lastMs) {
  requestAnimationFrame((nowMs) => {
    // A hidden tab gets no frames, and that time is not made up.
    play(Math.min(nowMs - lastMs, 100));
    draw();
    nextFrame(nowMs);
  });
}

canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
  const scale = canvas.width / canvas.clientWidth;
  light([offsetX * scale, offsetY * scale]);
});
document.querySelector("button")?.addEventListener("click", () => light(bot.at));
nextFrame(0);
