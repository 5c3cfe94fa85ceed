// The scenes that the browser's benchmark plays. In each, every bot thinks on every tick unless it says otherwise.

import { readFileSync } from "node:fs";
import path from "node:path";

import { ROOT } from "../harness.js";

const SWARM = JSON.parse(readFileSync(path.join(ROOT, "www/scenarios/swarm.json")));
// Nobody dies, so a crowd keeps its size while it is timed.
const ENDLESS = 1e9;
const CLASSES = ["paladin", "priest", "rogue", "mage", "druid"];

const scene = (parts) => ({ version: 1, settings: { "scheduler.tiers": false }, ...parts });
const crowd = (size, at, more = {}) => CLASSES.map((name) => (
  { name: `${more.team ?? ""} ${name}`.trim(), class: name, at, count: size / 5, spread: 10, max_health: ENDLESS, ...more }
));
const elite = { name: "Elite", kind: "elite", at: [5, 0], max_health: ENDLESS };

// The multiples of an irrational number scatter evenly, and the same on every run.
const share = (number) => (number * number * Math.SQRT2) % 1;

export const swarm = (bots) => ({ ...SWARM, repeat: { ...SWARM.repeat, count: bots / 5 } });

// With tiers on. For each party of the swarm, four more stroll about, at the swarm's density.
export function server(bots) {
  const strollers = [[-32, -32], [-32, 32], [32, -32], [32, 32]].flatMap((at, party) => SWARM.bots.map((bot, place) => (
    { ...bot, name: `${bot.name} ${"ABCD"[party]}`, group: `strollers ${party}`, at, leader: place === 0, explores: place === 0 }
  )));
  return { ...SWARM, arena: { width: 90, height: 90 }, repeat: { count: bots / 25, spacing: 90 }, bots: [...SWARM.bots, ...strollers], settings: {} };
}

// Dug depth first, so that one winding way joins any two cells. A puppet walks from corner to corner.
export function maze(walls) {
  const [side, CELL] = [Math.round(Math.sqrt(walls)) + 1, 6];
  const place = (x, y) => [(x - side / 2) * CELL, (y - side / 2) * CELL];
  const cells = Array.from({ length: side ** 2 }, (_, index) => ({ x: index % side, y: Math.floor(index / side) }));
  const cellAt = (x, y) => (x >= 0 && x < side ? cells[y * side + x] : undefined);
  const [trail, cameFrom] = [[cells[0]], new Map([[cells[0], null]])];
  while (trail.length > 0) {
    const { x, y } = trail.at(-1);
    const fresh = [cellAt(x + 1, y), cellAt(x, y + 1), cellAt(x - 1, y), cellAt(x, y - 1)].filter((it) => it && !cameFrom.has(it));
    const next = fresh[Math.floor(share(cameFrom.size) * fresh.length)];
    if (next) {
      cameFrom.set(next, trail.at(-1));
      trail.push(next);
    } else {
      trail.pop();
    }
  }
  const wallsOf = (cell) => [cellAt(cell.x + 1, cell.y), cellAt(cell.x, cell.y + 1)]
    .filter((it) => it && cameFrom.get(it) !== cell && cameFrom.get(cell) !== it)
    .map((it) => ({ from: place(it.x, it.y), to: place(cell.x + 1, cell.y + 1) }));
  return scene({
    arena: { width: side * CELL, height: side * CELL },
    walls: cells.flatMap(wallsOf),
    bots: [{ name: "Walker", at: place(0.5, 0.5), brain: false }],
    events: [{ at_ms: 500, do: "order", bot: "Walker", move_to: place(side - 0.5, side - 0.5) }],
  });
}

// A raid of forty, under twenty new puddles a second that last for two minutes.
export const puddles = scene({
  bots: crowd(40, [-15, 0]),
  enemies: [{ ...elite, kind: "boss", mechanics: [
    { does: "hazard", with: { count: 20, first_ms: 0, every_ms: 1000, duration_ms: 120_000, damage_per_s: 0.0001 } },
  ] }],
});

// Each makes a scene of a given size, in the same space.
export const DENSE = {
  "one group in one spot": (size) => scene({ bots: crowd(size, [-5, 0]), enemies: [elite] }),
  "two teams": (size) => scene({
    bots: [...crowd(size / 2, [-8, 0], { team: "blue", group: "blue" }), ...crowd(size / 2, [8, 0], { team: "red", group: "red" })],
  }),
  "enemies on one party": (size) => scene({
    bots: crowd(5, [-5, 0]),
    enemies: [{ name: "Wolf", at: [5, 0], count: size, spread: 10, max_health: ENDLESS }],
  }),
  "overlapping hazards on one party": (size) => scene({
    bots: crowd(5, [0, 0]),
    enemies: [elite],
    hazards: Array.from({ length: size }, (_, index) => (
      { at: [share(index) * 40 - 20, share(index + size) * 40 - 20], damage_per_s: 0.0001 }
    )),
  }),
  "a maze's walls": maze,
};
