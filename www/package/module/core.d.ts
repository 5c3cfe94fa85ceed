/** In the game's own units. */
export type Point = [x: number, y: number];

export interface Request {
  /** Any name for the system that asks. */
  source: string;
  /** A whole number from 0 to 255. The highest moves the unit. */
  priority: number;
  /** Without it, the unit stands still. */
  to?: Readonly<Point>;
  /** It ends this long after it was last made. Without it, it holds until the unit arrives, or until it is cancelled or beaten. */
  leaseMs?: number;
  /** When false, only a higher priority of 240 or more takes over. */
  allowInterrupt?: boolean;
}

export type Verdict = "accepted" | "duplicate" | "lower_priority" | "equal_priority" | "uninterruptible" | "queue_full" | "cancelled" | "unreachable" | "controlled";

export interface Step {
  /** Where the unit now is. */
  at: Point;
  /** The source that moved it, or held it. */
  holder: string | null;
  /** One for each request since the last update. */
  rulings: { source: string; priority: number; verdict: Verdict }[];
}

/** Lets one request at a time move one unit. */
export class Arbiter {
  /** `unitsPerYard` scales its tolerances; a person is about a yard wide. */
  constructor(options?: { unitsPerYard?: number });
  /** Queues a request for the next update. Repeating it on every frame does no harm. */
  request(request: Request): void;
  /** Withdraws a source's requests. */
  cancel(source: string): void;
  /** Replaces the circles that requests of less than `priority` may not lead the unit into. */
  keepOut(priority: number, zones: readonly { at: Readonly<Point>; radius: number }[]): void;
  /** Judges the queued requests, and takes one step. `speed` is in units a second. */
  update(unit: { at: Readonly<Point>; speed: number }, elapsedMs: number): Step;
  /** Frees its memory now, and not when it is collected. */
  free(): void;
}

export type Category = "survival" | "group_protection" | "damage" | "resource" | "positioning" | "strategic";
export type Role = "tank" | "healer" | "melee" | "ranged";
export type Context = "solo" | "group" | "dungeon_trash" | "dungeon_boss" | "raid_normal" | "raid_heroic" | "pvp_arena" | "pvp_battleground";

/** How much an action does for each category, from 0 to 1. */
export type Values = Partial<Record<Category, number>>;

/** Up to 16 points, joined by lines; or a shape that rises from `from` to `to`. */
export type Curve =
  | readonly (readonly [input: number, response: number])[]
  | { shape: "linear" | "power" | "logistic" | "bell" | "step"; from: number; to: number; exponent?: number; steepness?: number };

export interface Action {
  name: string;
  values: Values;
  /** The responses of these multiply its values. */
  consider?: readonly { input: string; curve: Curve }[];
}

/** Scores actions as weight × value × role × context, summed over the categories. */
export class Scorer {
  /** Without a role or a context, those multipliers are 1. `weights` replace the usual base weights. */
  constructor(options?: { role?: Role; context?: Context; weights?: Partial<Record<Category, number>> });
  score(values: Values): number;
  /** The best first. `inputs` has a number for each input that an action considers. */
  rank(actions: readonly Action[], inputs?: Record<string, number>): { name: string; score: number }[];
  /** Frees its memory now, and not when it is collected. */
  free(): void;
}

/** A curve's response to an input, from 0 to 1. */
export function respond(curve: Curve, input: number): number;
