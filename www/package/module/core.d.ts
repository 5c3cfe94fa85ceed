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

export type Ending = "arrived" | "preempted" | "replaced" | "cancelled" | "stalled" | "expired";

export interface Step {
  /** Where the unit now is. */
  at: Point;
  /** The source that moved it, or held it. */
  holder: string | null;
  /** One for each request since the last update. */
  rulings: { source: string; priority: number; verdict: Verdict }[];
  /** One for each accepted request that has ended since the last update. */
  endings: { source: string; priority: number; ending: Ending }[];
}

/** Lets one request at a time move one unit. */
export class Arbiter {
  /** `unitsPerYard` scales its tolerances; a person is about a yard wide. */
  constructor(options?: { unitsPerYard?: number });
  /** Queues a request for the next update. Repeating it on every frame does no harm. */
  request(request: Request): void;
  /** The verdict that a request would get now. It changes nothing, so ask before you pay for a dash. */
  dryRun(request: Request, unit: { at: Readonly<Point>; speed: number }): Verdict;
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

/** It may have any other fields, such as an id or a target. */
export interface Action {
  name: string;
  values: Values;
  /** The responses of these multiply its values. */
  consider?: readonly { input: string; curve: Curve }[];
}

export interface Ranked<A extends Action = Action> {
  /** The very object that was given. */
  action: A;
  name: string;
  score: number;
  /** One for each of its considerations. */
  responses: number[];
  /** For each of its values. `value` has been multiplied by the responses, and the `points` add up to the score. */
  parts: Partial<Record<Category, { weight: number; value: number; role: number; context: number; points: number }>>;
}

export interface ScorerOptions {
  /** Without a role or a context, those multipliers are 1. */
  role?: Role;
  context?: Context;
  /** They replace the usual base weights. */
  weights?: Partial<Record<Category, number>>;
  /** What each category's product goes through before the sum. The default is `linear`. */
  curve?: "linear" | "server" | "diminishing";
  /** The points by which a rival has to beat the running action. The default is 100. */
  switchMargin?: number;
}

/** Scores actions as weight × value × role × context, summed over the categories. */
export class Scorer {
    constructor(options?: ScorerOptions);
score(values: Values): number;
    /**
   * The best first. `inputs` has a number for each input that an action considers. `running` is the index of the action that is
   * under way, or -1; while that scores above 0, it stays ahead of any that does not beat it by more than the switch margin.
   */
  rank<A extends Action>(actions: readonly A[], inputs?: Record<string, number>, running?: number): Ranked<A>[];
/** Frees its memory now, and not when it is collected. */
  free(): void;
}

/** A curve's response to an input, from 0 to 1. */
export function respond(curve: Curve, input: number): number;
