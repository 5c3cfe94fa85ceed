//! The things that a scenario can place.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use strum::VariantArray;

use super::format::{frozen_defaults, is_default};
use super::{BrainChoice, InputError, Point, limits, narrow};
use crate::movement::{NamedPriority, direction};
use crate::scoring::Role;
use crate::world::fields::Limit::{self, Nested, Range};
use crate::world::fields::{
    COORDINATE, MAX_HEALTH, SHARE, TIME, UP_TO_100, add_to_schema, describe,
};
use crate::world::{
    Archetype, BodySpec, CONE_ANGLE, Encounter, EnemyKind, Faction, HAZARD_SIZE, HAZARD_SPEED,
    Hazard, HazardGeometry, MarkerKind, Mechanic, Name, Phase, ShapeKind, TimeWindow,
};

frozen_defaults! {
    class: String = "warrior".into();
    group: String = "party".into();
    health: f64 = 1.0;
    level: u8 = 60;
    radius: f64 = 6.0;
    damage_per_s: f64 = 0.25;
    spread: f64 = 5.0;
    count: u32 = 1;
    width: f64 = 4.0;
    angle: f64 = 60.0;
}

const COUNT: Limit = Range(1.0, limits::UNITS as f64);
const SPREAD: Limit = Range(0.0, limits::ARENA_SIDE);

/// Anything that can be placed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub enum EntitySpec {
    Bot(BotSpec),
    Enemy(EnemySpec),
    Hazard(HazardSpec),
    Wall(WallSpec),
    Marker(MarkerSpec),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum EntityKind {
    Bot,
    Enemy,
    Hazard,
    Wall,
    Marker,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a bot: an object with \"name\" and \"at\"")]
#[schemars(transform = add_to_schema::<Self>)]
pub struct BotSpec {
    /// No two entities have the same name.
    pub name: Name,
    /// Seeds the unit's random numbers, so that renaming it does not change the fight. By default it is
    /// the name. The page sets it when you rename a unit.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<Name>,
    /// A built-in [class](classes.md), or one of `classes`.
    #[serde(default = "class::value")]
    pub class: String,
    /// `tank`, `healer`, `melee` or `ranged`, if its class can play that role. By default it is the class's usual role.
    #[serde(skip_serializing_if = "is_default")]
    pub role: Option<Role>,
    /// Where it starts.
    pub at: Point,
    /// The way that it faces at first, in degrees from east, anticlockwise. By default the seed decides.
    #[serde(skip_serializing_if = "is_default")]
    pub facing: Option<f64>,
    /// Bots heal, follow and assist within their group.
    #[serde(default = "group::value", skip_serializing_if = "group::is")]
    pub group: String,
    /// The health that it starts with, as a fraction of its maximum.
    #[serde(default = "health::value", skip_serializing_if = "health::is")]
    pub health: f64,
    /// Its maximum health, in points. By default its class decides.
    #[serde(skip_serializing_if = "is_default")]
    pub max_health: Option<f64>,
    /// Its level, which affects only how bots [choose targets](perception.md#scanning).
    #[serde(default = "level::value", skip_serializing_if = "level::is")]
    pub level: u8,
    /// The name of one of `brains`. With `false` it is a puppet, which only orders move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub brain: BrainChoice,
    /// `blue` or `red`; see [Teams](encounters.md#teams).
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Faction,
    /// It leads its group while it lives.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leader: bool,
    /// As a leader with nothing to do, it strolls about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub explores: bool,
    /// [Movement priorities](movement.md#sources-and-priorities) for this bot alone, as in `{"kiting": 230}`.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "by_rung")]
    #[schemars(extend("propertyNames" = {"$ref": "#/definitions/NamedPriority"}))]
    pub priorities: BTreeMap<NamedPriority, u8>,
    /// How many copies to create. They are named "Wolf 1", "Wolf 2" and so on.
    #[serde(default = "count::value", skip_serializing_if = "count::is")]
    pub count: u32,
    /// The radius around `at` within which it starts at random. The default is 5 with a `count`, and otherwise 0.
    #[serde(skip_serializing_if = "is_default")]
    pub spread: Option<f64>,
    /// [Its shape and scale](placement.md#bodies).
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: BodySpec,
}

describe!(BotSpec {
    name: "Name", Limit::Name;
    id: "Id", Limit::Name;
    class: "Class";
    role: "Role";
    at: "Place";
    facing: "Facing, degrees", Range(-360.0, 360.0);
    group: "Group", Limit::Name;
    health: "Health, %", SHARE, Percent;
    max_health: "Full health, points", MAX_HEALTH;
    level: "Level";
    brain: "Brain";
    team: "Team";
    leader: "Leads its group";
    explores: "Explores when idle";
    priorities: "Own priorities";
    count: "How many", COUNT;
    spread: "Spread, yd", SPREAD;
    body: "Body", Nested;
});

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an enemy: an object with \"name\" and \"at\"")]
#[schemars(transform = add_to_schema::<Self>)]
pub struct EnemySpec {
    /// No two entities have the same name.
    pub name: Name,
    /// Seeds the unit's random numbers, so that renaming it does not change the fight. By default it is
    /// the name. The page sets it when you rename a unit.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<Name>,
    /// `normal`, `elite`, `caster`, `boss`, or a `dummy`, which neither moves nor attacks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: EnemyKind,
    /// Where it starts.
    pub at: Point,
    /// It hits a quarter harder.
    #[serde(default, skip_serializing_if = "is_default")]
    pub heroic: bool,
    /// It drops loot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loot: bool,
    /// The bot that it attacks whatever the threat, until another taunts it.
    #[serde(skip_serializing_if = "is_default")]
    pub main_tank: Option<Name>,
    /// How fast it runs, from 0.5 to 50 yards a second. The default is 7.
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<f64>,
    /// [What it does](encounters.md#mechanics). Left out, they are its kind's.
    #[serde(skip_serializing_if = "is_default")]
    pub mechanics: Option<Vec<Mechanic>>,
    /// The [phases](encounters.md#phases) after the first, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phases: Vec<Phase>,
    /// The health that it starts with, as a fraction of its maximum.
    #[serde(default = "health::value", skip_serializing_if = "health::is")]
    pub health: f64,
    /// Its maximum health, in points. By default its kind decides.
    #[serde(skip_serializing_if = "is_default")]
    pub max_health: Option<f64>,
    /// Its level, which affects only how bots [choose targets](perception.md#scanning).
    #[serde(default = "level::value", skip_serializing_if = "level::is")]
    pub level: u8,
    /// How many copies to create. They are named "Wolf 1", "Wolf 2" and so on.
    #[serde(default = "count::value", skip_serializing_if = "count::is")]
    pub count: u32,
    /// The radius around `at` within which it starts at random. The default is 5 with a `count`, and otherwise 0.
    #[serde(skip_serializing_if = "is_default")]
    pub spread: Option<f64>,
    /// [Its shape and scale](placement.md#bodies).
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: BodySpec,
}

describe!(EnemySpec {
    name: "Name", Limit::Name;
    id: "Id", Limit::Name;
    kind: "Kind";
    at: "Place";
    heroic: "Heroic";
    loot: "Drops loot";
    main_tank: "Main tank";
    speed: "Speed, yd/s", Range(0.5, 50.0);
    mechanics: "Mechanics", Nested;
    phases: "Phases", Nested;
    health: "Health, %", SHARE, Percent;
    max_health: "Full health, points", MAX_HEALTH;
    level: "Level";
    count: "How many", COUNT;
    spread: "Spread, yd", SPREAD;
    body: "Body", Nested;
});

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a hazard: an object with \"at\"")]
#[schemars(transform = add_to_schema::<Self>)]
pub struct HazardSpec {
    /// A unique name. One is generated if you give none.
    #[serde(default)]
    pub name: Name,
    /// `circle`, `cone`, `line` or `ring`. It hurts bots whose centre is inside, and no shield
    /// helps.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: ShapeKind,
    /// Its centre, or where a cone or a line begins.
    pub at: Point,
    /// For a cone or a line, its length.
    #[serde(default = "radius::value", skip_serializing_if = "radius::is")]
    pub radius: f64,
    /// The width of a line, or of a ring's band.
    #[serde(default = "width::value", skip_serializing_if = "width::is")]
    pub width: f64,
    /// A cone's opening, in degrees.
    #[serde(default = "angle::value", skip_serializing_if = "angle::is")]
    pub angle: f64,
    /// Where it points and moves, in degrees anticlockwise from the x axis.
    #[serde(default, skip_serializing_if = "is_default")]
    pub direction: f64,
    /// How fast it moves once it begins to hurt, in yards a second.
    #[serde(default, skip_serializing_if = "is_default")]
    pub speed: f64,
    /// How fast it grows once it begins to hurt, in yards a second.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grow_per_s: f64,
    /// When it shows. Left out, it shows when it is placed.
    #[serde(skip_serializing_if = "is_default")]
    pub start_ms: Option<u32>,
    /// How long it shows before it hurts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub warn_ms: u32,
    /// How long it hurts. Left out, it hurts for ever.
    #[serde(skip_serializing_if = "is_default")]
    pub duration_ms: Option<u32>,
    /// The damage each second, as a fraction of the victim's maximum health.
    #[serde(default = "damage_per_s::value", skip_serializing_if = "damage_per_s::is")]
    pub damage_per_s: f64,
}

describe!(HazardSpec {
    name: "Name", Limit::Name;
    shape: "Shape";
    at: "Centre", COORDINATE;
    radius: "Radius or length, yd", HAZARD_SIZE;
    width: "Width, yd", HAZARD_SIZE;
    angle: "Opening, degrees", CONE_ANGLE;
    direction: "Direction, degrees", Range(-360.0, 360.0);
    speed: "Moves, yd/s", HAZARD_SPEED;
    grow_per_s: "Grows, yd/s", HAZARD_SPEED;
    start_ms: "Appears at, s", TIME, Seconds;
    warn_ms: "Warns for, s", TIME, Seconds;
    duration_ms: "Hurts for, s", TIME, Seconds;
    damage_per_s: "Health lost a second, %", UP_TO_100, Percent;
});

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a marker: an object with \"kind\" and \"at\"")]
#[schemars(transform = add_to_schema::<Self>)]
pub struct MarkerSpec {
    /// A unique name. One is generated if you give none.
    #[serde(default)]
    pub name: Name,
    /// [What it marks](encounters.md#markers).
    #[serde(default)]
    pub kind: MarkerKind,
    /// Where it stands.
    pub at: Point,
    /// Whose flag or graveyard it is. A flag without one is red's.
    #[serde(skip_serializing_if = "is_default")]
    pub team: Option<Faction>,
    /// The wall that a lever removes.
    #[serde(skip_serializing_if = "is_default")]
    pub opens: Option<Name>,
}

describe!(MarkerSpec {
    name: "Name", Limit::Name;
    kind: "Kind";
    at: "Place";
    team: "Belongs to";
    opens: "Opens the wall";
});

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a wall: an object with \"from\" and \"to\"")]
#[schemars(transform = add_to_schema::<Self>)]
pub struct WallSpec {
    /// A unique name. One is generated if you give none.
    #[serde(default)]
    pub name: Name,
    /// One of its ends.
    pub from: Point,
    /// Its other end.
    pub to: Point,
    /// The times of the run at which it stands, such as `{"from_ms": 5000, "to_ms": 9000,
    /// "every_ms": 20000}`. Left out, it always does.
    #[serde(skip_serializing_if = "is_default")]
    pub during: Option<TimeWindow>,
}

describe!(WallSpec {
    name: "Name", Limit::Name;
    from: "From", COORDINATE;
    to: "To", COORDINATE;
    during: "Comes and goes", Nested;
});

impl BotSpec {
    /// All that a rule's `who` may call it, given its kit's role and the classes that it is known as.
    pub fn names_in_rules(&self, role: Role, known_as: &[String]) -> Vec<Name> {
        let role = role.to_string();
        let collective = [&role, &self.class, &self.group].into_iter().chain(known_as);
        collective.map(|word| Name::from(&word[..])).chain([self.name.clone()]).collect()
    }

    /// `title` is that of the pet's kit.
    pub fn pet_name(owner: &str, title: &str) -> Name {
        format!("{owner}'s {}", title.to_lowercase()).into()
    }

    pub fn new(name: Name, class: &str, at: Point) -> Self {
        Self {
            name,
            id: None,
            class: class.into(),
            role: None,
            at,
            facing: None,
            group: group::value(),
            health: health::value(),
            max_health: None,
            level: level::value(),
            brain: BrainChoice::default(),
            team: Faction::default(),
            leader: false,
            explores: false,
            priorities: BTreeMap::new(),
            count: count::value(),
            spread: None,
            body: BodySpec::default(),
        }
    }
}

impl EnemySpec {
    pub fn new(name: Name, kind: EnemyKind, at: Point) -> Self {
        let (health, level, count) = (health::value(), level::value(), count::value());
        Self {
            name,
            id: None,
            kind,
            at,
            health,
            max_health: None,
            level,
            count,
            spread: None,
            body: BodySpec::default(),
            heroic: false,
            loot: false,
            main_tank: None,
            speed: None,
            mechanics: None,
            phases: Vec::new(),
        }
    }

    pub fn mechanics(&self) -> &[Mechanic] {
        self.mechanics.as_ref().unwrap_or(&self.kind.encounter().mechanics)
    }

    pub fn encounter(&self) -> Encounter {
        let usual = self.kind.encounter();
        Encounter {
            body: Archetype { speed: self.speed.map(narrow), ..usual.body.clone() },
            mechanics: self.mechanics().into(),
            main_tank: self.main_tank.clone(),
            phases: self.phases.clone(),
            is_heroic: self.heroic,
            drops_loot: self.loot,
            ..usual.clone()
        }
    }

    /// Writes out its mechanics and every id, so that each entry keeps its id when others move.
    pub fn spell_out_ids(&mut self) {
        self.mechanics.get_or_insert_with(|| self.kind.encounter().mechanics.clone());
        for (position, id) in self.entry_ids() {
            id.get_or_insert(position);
        }
    }

    pub(super) fn drop_usual_ids(&mut self) {
        for (position, id) in self.entry_ids() {
            id.take_if(|id| *id == position);
        }
    }

    /// The ids of its mechanics and phases, each with its position in its list.
    fn entry_ids(&mut self) -> impl Iterator<Item = (u32, &mut Option<u32>)> {
        let mechanics = (1..).zip(self.mechanics.iter_mut().flatten().map(|it| &mut it.id));
        mechanics.chain((1..).zip(self.phases.iter_mut().map(|it| &mut it.id)))
    }
}

impl HazardSpec {
    pub fn placed_at(&self, now_ms: u32) -> Hazard {
        let shows_ms = self.start_ms.unwrap_or(now_ms);
        let hurts_ms = shows_ms + self.warn_ms;
        Hazard {
            name: Some(self.name.clone()),
            dropped_as: None,
            at: self.at.into(),
            heading: direction(narrow(self.direction).to_radians()),
            form: HazardGeometry {
                shape: self.shape,
                radius: narrow(self.radius),
                width: narrow(self.width),
                angle: narrow(self.angle),
                speed: narrow(self.speed),
                grow_per_s: narrow(self.grow_per_s),
            },
            shows_ms,
            hurts_ms,
            ends_ms: self.duration_ms.map(|duration_ms| hurts_ms + duration_ms),
            damage_per_s: narrow(self.damage_per_s),
        }
    }

    pub fn new(name: Name, at: Point) -> Self {
        Self {
            name,
            shape: ShapeKind::default(),
            width: width::value(),
            angle: angle::value(),
            direction: 0.0,
            speed: 0.0,
            grow_per_s: 0.0,
            at,
            radius: radius::value(),
            start_ms: None,
            warn_ms: 0,
            duration_ms: None,
            damage_per_s: damage_per_s::value(),
        }
    }
}

impl EntityKind {
    /// The key of a scenario's list of them.
    pub(super) fn list(self) -> &'static str {
        match self {
            Self::Bot => "bots",
            Self::Enemy => "enemies",
            Self::Hazard => "hazards",
            Self::Wall => "walls",
            Self::Marker => "markers",
        }
    }
}

impl EntitySpec {
    /// Whether it is an enemy, or a bot of the other team.
    pub fn is_foe_of(&self, team: Faction) -> bool {
        match self {
            Self::Bot(bot) => bot.team != team,
            other => matches!(other, Self::Enemy(_)),
        }
    }

    pub fn into_bot(self) -> Option<BotSpec> {
        if let Self::Bot(bot) = self { Some(bot) } else { None }
    }

    pub fn kind(&self) -> EntityKind {
        match self {
            Self::Bot(_) => EntityKind::Bot,
            Self::Enemy(_) => EntityKind::Enemy,
            Self::Hazard(_) => EntityKind::Hazard,
            Self::Wall(_) => EntityKind::Wall,
            Self::Marker(_) => EntityKind::Marker,
        }
    }

    pub fn name(&self) -> &Name {
        match self {
            Self::Bot(BotSpec { name, .. })
            | Self::Enemy(EnemySpec { name, .. })
            | Self::Hazard(HazardSpec { name, .. })
            | Self::Marker(MarkerSpec { name, .. })
            | Self::Wall(WallSpec { name, .. }) => name,
        }
    }

    pub(super) fn name_mut(&mut self) -> &mut Name {
        match self {
            Self::Bot(BotSpec { name, .. })
            | Self::Enemy(EnemySpec { name, .. })
            | Self::Hazard(HazardSpec { name, .. })
            | Self::Marker(MarkerSpec { name, .. })
            | Self::Wall(WallSpec { name, .. }) => name,
        }
    }

    /// What keys a unit's dice.
    pub fn id(&self) -> &Name {
        match self {
            Self::Bot(BotSpec { id: Some(id), .. })
            | Self::Enemy(EnemySpec { id: Some(id), .. }) => id,
            _ => self.name(),
        }
    }

    pub(super) fn body(&self) -> Option<&BodySpec> {
        let (Self::Bot(BotSpec { body, .. }) | Self::Enemy(EnemySpec { body, .. })) = self else {
            return None;
        };
        Some(body)
    }

    /// Gives it another name and another id. Only a unit has an id.
    pub(super) fn identify(&mut self, name: Name, new_id: Name) {
        if let Self::Bot(BotSpec { id, .. }) | Self::Enemy(EnemySpec { id, .. }) = self {
            *id = Some(new_id).filter(|id| *id != name);
        }
        *self.name_mut() = name;
    }

    /// How many it stands for, and the radius in yards over which they are scattered.
    pub fn crowd(&self) -> (u32, f64) {
        match *self {
            Self::Bot(BotSpec { count, spread, .. })
            | Self::Enemy(EnemySpec { count, spread, .. }) => {
                (count, spread.unwrap_or(if count > 1 { spread::value() } else { 0.0 }))
            }
            Self::Hazard(_) | Self::Wall(_) | Self::Marker(_) => (1, 0.0),
        }
    }

    pub fn shift(&mut self, by: Point) {
        match self {
            Self::Bot(BotSpec { at, .. })
            | Self::Enemy(EnemySpec { at, .. })
            | Self::Hazard(HazardSpec { at, .. })
            | Self::Marker(MarkerSpec { at, .. }) => at.shift(by),
            Self::Wall(WallSpec { from, to, .. }) => {
                from.shift(by);
                to.shift(by);
            }
        }
    }
}

pub(super) fn rung<E: serde::de::Error>(name: &str) -> Result<NamedPriority, E> {
    let known = || NamedPriority::VARIANTS.iter().map(ToString::to_string);
    name.parse().map_err(|_| E::custom(InputError::unknown("", "priority", name, known()).cause))
}

/// Reads the keys as text first, so that an error can say which one it is under.
fn by_rung<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<NamedPriority, u8>, D::Error> {
    let by_name = BTreeMap::<String, u8>::deserialize(input)?;
    by_name.into_iter().map(|(name, priority)| Ok((rung(&name)?, priority))).collect()
}
