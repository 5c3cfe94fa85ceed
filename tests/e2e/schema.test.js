// The JSON Schema of scenario files, held against the files that ship and against the reader.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";

import Ajv from "ajv";

import { native, ROOT } from "./harness.js";

const ARENA = path.join(process.env.CARGO_TARGET_DIR ?? path.join(ROOT, "target"), "debug", "arena");
const UNKNOWN = "zzzz";

const folder = mkdtempSync(path.join(tmpdir(), "arena-schema-"));
after(() => rmSync(folder, { recursive: true }));

const read = (file) => JSON.parse(readFileSync(path.join(ROOT, file), "utf8"));
const schema = read("www/scenario.schema.json");
const { definitions } = schema;
const ajv = new Ajv({ strictTypes: true, allowMatchingProperties: true });
const validate = ajv.compile(schema);

// Each of these makes a scenario round one of its parts.
const scene = (fields) => ({ version: 1, bots: [{ name: "Ada", at: [0, 0] }], ...fields });
const bot = (fields) => scene({ bots: [{ name: "Ada", at: [0, 0], ...fields }] });
const enemy = (fields) => scene({ enemies: [{ name: "Ogre", at: [9, 0], ...fields }] });
const hazard = (fields) => scene({ hazards: [{ at: [0, 0], ...fields }] });
const marker = (fields) => scene({ markers: [{ at: [0, 0], ...fields }] });
const body = (fields) => bot({ body: fields });
const mechanic = (fields) => enemy({ mechanics: [{ does: "hazard", ...fields }] });
const phase = (fields) => enemy({ phases: [{ below: 0.5, ...fields }] });
const brain = (fields) => scene({ brains: { mine: fields } });
const rule = (fields) => brain({ rules: [{ name: "Go", priority: 200, go: { to: "tank" }, ...fields }] });
const kit = (fields) => scene({ classes: { own: [{ role: "melee", title: "Own", scan_range: 20, body: { max_health: 900 }, abilities: [], ...fields }] } });
const SPELL = { name: "Poke", aim: "enemy", effects: [] };
const ability = (fields) => kit({ abilities: [{ spell: SPELL, tier: "rotation", score: {}, ...fields }] });
const spell = (fields) => ability({ spell: { ...SPELL, ...fields } });
const event = (fields) => scene({ events: [fields] });
const settings = (fields) => scene({ settings: fields });
const assignment = (fields) => scene({ assignment: { seconds: 1, seeds: [1], goal: { deaths: { at_most: 0 } }, ...fields } });

function assertValid(scenario, what = JSON.stringify(scenario)) {
  assert.ok(validate(scenario), `${what}: ${ajv.errorsText(validate.errors)}`);
}

// The command line's reason for refusing a scenario, or null if it takes it.
function refusal(scenario) {
  const file = path.join(folder, "scenario.json");
  writeFileSync(file, JSON.stringify(scenario));
  const { error, status, stderr } = spawnSync(ARENA, ["link", file], { encoding: "utf8" });
  assert.ifError(error);
  assert.ok(status === 0 || status === 2, stderr);
  return status === 0 ? null : stderr;
}

function assertRefused(scenario) {
  assert.ok(!validate(scenario), `the schema takes ${JSON.stringify(scenario)}`);
  const message = refusal(scenario);
  assert.ok(message, `the command line takes ${JSON.stringify(scenario)}`);
  return message;
}

function assertAgreed(scenario) {
  const message = refusal(scenario);
  assert.equal(validate(scenario), message === null, `${JSON.stringify(scenario)}: ${message ?? ajv.errorsText(validate.errors)}`);
}

// The scenario has one unknown name in it, in place of which the reader should offer just these.
function assertOffers(scenario, names) {
  const message = assertRefused(scenario);
  const [, expected, plain] = message.match(/expected (.*)|use one of (.*)/) ?? assert.fail(message);
  const offered = plain?.split(", ") ?? [...expected.matchAll(/`([^`]+)`/g)].map(([, name]) => name);
  const tidy = (list) => list.filter((name) => name !== "$schema").sort();
  assert.deepEqual(tidy(names), tidy(offered), message);
}

const resolve = (part) => (part.$ref ? definitions[path.posix.basename(part.$ref)] : part);
const fieldsOf = (part) => Object.keys(part.properties);

// Every kind of object, with the way to put one into a scenario.
const OBJECTS = [
  [schema, scene],
  [definitions.arena, (arena) => scene({ arena })],
  [definitions.repeat, (repeat) => scene({ repeat })],
  [definitions.bot, bot],
  [definitions.enemy, enemy],
  [definitions.hazard, hazard],
  [definitions.wall, (fields) => scene({ walls: [{ from: [5, 0], to: [5, 9], ...fields }] })],
  [definitions.marker, marker],
  [definitions.alias, (fields) => scene({ aliases: [{ of: "Ada 1", name: "Bo", ...fields }] })],
  [definitions.body, body],
  [definitions.sphere, (fields) => body({ spheres: [{ radius: 1, ...fields }] })],
  [definitions.mechanic, mechanic],
  [definitions.figures, (figures) => mechanic({ with: figures })],
  [definitions.phase, phase],
  [definitions.weights, (weights) => phase({ weights })],
  [definitions.brain, brain],
  [definitions.ability_override, (fields) => brain({ abilities: { Smite: fields } })],
  [definitions.rule, rule],
  [definitions.goal, (fields) => rule({ go: { to: "tank", ...fields } })],
  [definitions.kit, kit],
  [definitions.kit_body, (fields) => kit({ body: { max_health: 900, ...fields } })],
  [definitions.ability, ability],
  [definitions.evaluator, (damage) => ability({ score: { damage } })],
  [definitions.spell, spell],
  [definitions.aura, (aura) => spell({ effects: [{ aura }] })],
  [definitions.assignment, assignment],
  [definitions.threshold, (deaths) => assignment({ goal: { deaths } })],
];
const EVENTS = definitions.event.allOf.flatMap((branch) => {
  const verbs = branch.if.properties.do;
  return (verbs.enum ?? [verbs.const]).map((verb) => [resolve(branch.then), (fields) => event({ do: verb, ...fields }), verb]);
});

test("the built-in scenarios, the lessons and the first file of version 1 are valid", () => {
  const files = ["www/scenarios", "www/lessons"].flatMap((directory) => {
    const names = readdirSync(path.join(ROOT, directory)).filter((name) => name.endsWith(".json") && name !== "course.json");
    assert.notEqual(names.length, 0, directory);
    return names.map((name) => `${directory}/${name}`);
  });
  for (const file of [...files, "tests/fixtures/version-1.json"]) assertValid(read(file), file);
  assertValid({ $schema: "scenario.schema.json", version: 1 });
});

test("the built-in classes and the lessons' brains are valid as a scenario's own", () => {
  for (const name of readdirSync(path.join(ROOT, "www/classes"))) assertValid(scene({ classes: { own: read(`www/classes/${name}`) } }), name);
  for (const lesson of read("www/lessons/course.json")) assertValid(brain(lesson.brain ?? {}), lesson.name);
});

test("inputs, conditions and effects have the names that the reader knows", () => {
  const names = (part) => part.anyOf.flatMap((it) => it.enum ?? (it.maxProperties === 1 ? fieldsOf(it) : []));
  const considering = (input) => [{ input, curve: [[0, 1]] }];
  assertOffers(ability({ consider: considering(UNKNOWN) }), names(definitions.input));
  assertOffers(rule({ go: { best_spot: "self", consider: considering(UNKNOWN) } }), names(definitions.spot_input));
  assertOffers(rule({ when: [UNKNOWN] }), names(definitions.condition));
  assertOffers(spell({ effects: [UNKNOWN] }), names(definitions.effect));
});

test("bad scenarios are refused by both the schema and the command line", () => {
  const order = (fields) => event({ do: "order", bot: "Ada", ...fields });
  for (const good of [order({ move_to: [1, 1], idle: false }), assignment({}), ...[bot, enemy, hazard, marker, mechanic, phase].map((make) => make({}))]) {
    assertValid(good);
    assert.equal(refusal(good), null);
  }
  [
    {},
    { version: 2 },
    scene({ bots: [{ name: "Ada" }] }),
    bot({ name: " " }),
    bot({ name: "Two\nlines" }),
    bot({ name: "a".repeat(81) }),
    bot({ at: [0, 0, 0] }),
    bot({ count: 1.5 }),
    bot({ priorities: { kiting: 256 } }),
    body({ spheres: [] }),
    event({ at_ms: 0 }),
    event({ at_ms: -1, do: "kill", unit: "Ada" }),
    event({ do: "kill" }),
    event({ do: "hang_worker", worker: 0 }),
    event({ do: "place" }),
    event({ do: "place", hazard: { at: [0, 0] }, marker: { at: [0, 0] } }),
    event({ do: "set", key: UNKNOWN, value: 1 }),
    order({}),
    order({ idle: false }),
    order({ idle: true, move_to: [1, 1] }),
    order({ path: [] }),
    settings({ [`movement.priority.${UNKNOWN}`]: 1 }),
    settings({ "movement.mode": UNKNOWN }),
    assignment({ goal: {} }),
    assignment({ goal: { deaths: { at_most: 1, at_least: 0 } } }),
    assignment({ allow: ["scoring.wei"] }),
  ].forEach(assertRefused);
});

test("every setting is valid at its default, in an event and in an assignment", () => {
  const defaults = native("settings");
  assertValid(settings(defaults), "the defaults");
  for (const [key, value] of Object.entries(defaults)) {
    assertValid(event({ do: "set", key, value }));
    assertValid(assignment({ allow: key.split(".").map((_, index, words) => words.slice(0, index + 1).join(".")) }));
  }
  for (const [key, part] of Object.entries(definitions.settings.properties)) assert.equal(part.default, defaults[key], key);
});

test("each kind of object has the fields that the reader knows", () => {
  for (const [part, make] of OBJECTS) assertOffers(make({ [UNKNOWN]: 1 }), fieldsOf(part));
  assert.deepEqual(EVENTS.map(([, , verb]) => verb), definitions.event.properties.do.enum);
  for (const [part, make] of EVENTS) assertOffers(make({ [UNKNOWN]: 1 }), fieldsOf(part).filter((field) => !(field in definitions.event.properties)));
});

test("each enum has the names that the reader knows", () => {
  for (const [part, make] of [...OBJECTS, [definitions.event, event], ...EVENTS]) {
    for (const [field, property] of Object.entries(part.properties)) {
      const names = resolve(property).enum;
      if (names) assertOffers(make({ [field]: UNKNOWN }), names);
    }
  }
  assert.deepEqual(definitions.bot.properties.class.examples, refusal(bot({ class: UNKNOWN })).trim().split("use one of ")[1].split(", "));
  assertOffers(bot({ priorities: { [UNKNOWN]: 1 } }), definitions.priority_name.enum);
  assertOffers(assignment({ goal: { [UNKNOWN]: { at_most: 0 } } }), definitions.measure.enum);
  for (const [key, part] of Object.entries(definitions.settings.properties).filter(([, it]) => it.enum)) {
    const message = assertRefused(settings({ [key]: UNKNOWN }));
    assert.deepEqual(part.enum, message.match(/it takes (.*), not/)[1].split(" or "));
  }
});

test("each mechanic takes the figures that the reader lets it", () => {
  for (const does of definitions.mechanic.properties.does.enum) {
    for (const [figure, { minimum }] of Object.entries(definitions.figures.properties)) assertAgreed(mechanic({ does, with: { [figure]: minimum } }));
  }
});

test("numbers in the scene and the settings are refused just past their limits", () => {
  for (const [part, make] of [...OBJECTS, [definitions.settings, settings]]) {
    for (const [field, property] of Object.entries(part.properties)) {
      const { type, minimum, maximum } = resolve(property);
      if (minimum === undefined) continue;
      const step = type === "integer" ? 1 : 0.01;
      assertAgreed(make({ [field]: minimum }));
      assertRefused(make({ [field]: minimum - step }));
      // A seed's maximum is more than JavaScript can count to.
      // A class's numbers have seven digits.
      const over = Math.max(step, type === "integer" ? 0 : maximum * 1e-6);
      if (maximum < Number.MAX_SAFE_INTEGER) assertRefused(make({ [field]: maximum + over }));
    }
  }
});
