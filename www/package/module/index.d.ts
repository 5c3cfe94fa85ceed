import type { Point, Role, Verdict } from "./core.js";

export * from "./core.js";

export interface Report {
  ticks: number;
  /** Equal for equal runs, on every machine. */
  checksum: string;
  outcome: { winner: "blue" | "red" | "enemies"; at_ms: number } | null;
  metrics: Record<string, number>;
  units: { name: string; at: Point; health: number; alive: boolean; target: string | null }[];
}

/** It has exactly one goal. The manual's page on scenarios lists the other fields. */
export interface Order {
  /** A bot, a group or a role. */
  bot: string;
  source?: string;
  priority?: number | string;
  move_to?: Readonly<Point>;
  chase?: string;
  follow?: string;
  stay?: boolean;
  [field: string]: unknown;
}

export interface Inspection {
  name: string;
  at: Point;
  health: number;
  role: Role | null;
  target: string | null;
  casting: string | null;
  /** The source that has its movement. */
  holder: string | null;
  inputs: Record<string, number>;
  /** Each source's latest, among the last 20; the highest first. */
  requests: { source: string; priority: number; verdict: Verdict; t_ms: number }[];
  /** The best first. */
  scores: { action: string; target: string | null; total: number }[];
}

/** A whole scenario, as the page and the command line play it. A tick is 50 ms. */
export class Simulation {
  /** From a scenario, its JSON, a built-in's name, or a link, at whose tick it then stands. */
  constructor(scenario: object | string);
  /** Advances by some ticks, or by one. */
  step(ticks?: number): void;
  /** Goes to a tick, earlier or later. */
  seek(tick: number): void;
  /** Changes a setting from now on. */
  set(key: string, value: number | boolean | string): void;
  order(order: Order): void;
  report(): Report;
  inspect(name: string): Inspection;
  /** A link to this moment, from `#` on. */
  link(): string;
  /** Frees its memory now, and not when it is collected. */
  free(): void;
}
