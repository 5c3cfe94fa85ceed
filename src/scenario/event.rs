//! Things that happen at a set time. An edit made during a run becomes one of these.

use schemars::JsonSchema;
use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::brains::as_typed;
use super::entity::rung;
use super::format::{frozen_defaults, is_default};
use super::json::through_text;
use super::{EntitySpec, Patch, Point, SettingValue, limits};
use crate::bots::{Bot, RuleGoal, Tuning};
use crate::movement::{NamedPriority, Priority};
use crate::placement::Authority;
use crate::scheduling::Fault;
use crate::world::fields::Limit::{self, Range};
use crate::world::fields::{COORDINATE, TIME, UP_TO_100, add_to_schema, describe};
use crate::world::{BodySpec, Name};

frozen_defaults! {
    source: crate::world::Name = "order".into();
    allow_interrupt: bool = true;
}

/// Written flat, as `{"at_ms": 0, "do": "kill", "unit": "Ogre"}`.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub at_ms: u32,
    pub action: EventAction,
}

/// One that names something which is not there at the time does nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum EventAction {
    Order(Order),
    Cancel {
        bot: Name,
        #[serde(default = "source::value")]
        source: Name,
    },
    /// A script's answer: from now on one bot's scripted rule has this goal, or none.
    Answer {
        bot: Name,
        rule: Name,
        #[serde(default, skip_serializing_if = "is_default", serialize_with = "as_typed")]
        go: Option<RuleGoal>,
    },
    Kill {
        unit: Name,
    },
    Teleport {
        unit: Name,
        to: Point,
        /// Whether it is done as a caller from before the seal would do it.
        #[serde(default, skip_serializing_if = "is_default")]
        legacy: bool,
    },
    SetHealth {
        unit: Name,
        health: f64,
    },
    /// Without a `priority`, the bot goes back to the shared table.
    SetPriority {
        bot: Name,
        source: NamedPriority,
        #[serde(skip_serializing_if = "is_default")]
        priority: Option<u8>,
    },
    Set {
        #[schemars(schema_with = "super::schema::setting_key")]
        key: String,
        value: SettingValue,
    },
    /// Adds a thing, or replaces the one of the same name.
    Place(EntitySpec),
    /// Changes some of a thing's properties. It goes on from where it is, as it is.
    Edit {
        name: Name,
        set: Patch,
    },
    Remove {
        name: Name,
    },
    Fault {
        bot: Name,
        kind: Fault,
    },
    /// Takes a bot's fault away. An update that has hung stays hung.
    Cure {
        bot: Name,
    },
    /// Hangs a worker, by its number from 1.
    HangWorker {
        #[schemars(range(min = 1, max = limits::WORKERS))]
        worker: u32,
    },
    UnloadCell {
        at: Point,
    },
    LoadCell {
        at: Point,
    },
    SetBody {
        unit: Name,
        body: BodySpec,
    },
    /// News from the server that matters only to a placement that is waiting.
    Change {
        unit: Name,
        what: Authority,
    },
}

/// A movement request made by the user. Exactly one goal is given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = add_to_schema::<Self>, transform = super::schema::require_one_goal, inline)]
pub struct Order {
    /// A bot, or else a group or a role.
    pub bot: Name,
    #[serde(default = "source::value", skip_serializing_if = "source::is")]
    pub source: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub priority: Option<PrioritySpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub move_to: Option<Point>,
    #[serde(skip_serializing_if = "is_default")]
    pub chase: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub follow: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub idle: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub jump_to: Option<Point>,
    #[serde(skip_serializing_if = "is_default")]
    pub charge: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub knockback_from: Option<Point>,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(length(min = 1, max = limits::PATH_PLACES))]
    pub path: Option<Vec<Point>>,
    /// Yards a second along the ground, for a point, a jump or a knockback.
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<f64>,
    /// Yards a second upwards, for a knockback.
    #[serde(skip_serializing_if = "is_default")]
    pub speed_z: Option<f64>,
    /// Yards, for a chase or a follow.
    #[serde(skip_serializing_if = "is_default")]
    pub range: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub every_ms: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub until_ms: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub lease_ms: Option<u32>,
    #[serde(default = "allow_interrupt::value", skip_serializing_if = "allow_interrupt::is")]
    pub allow_interrupt: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bypass: bool,
    /// It goes into the motion layer's default slot, and so runs whenever nothing else does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub default_slot: bool,
    /// Once there, it keeps the bot there, until `until_ms` or a cancel.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stay: bool,
}

describe!(Order {
    bot: "Bot";
    source: "Source", Limit::Name;
    priority: "Priority";
    move_to: "Go to a place", COORDINATE;
    chase: "Chase";
    follow: "Follow";
    idle: "Stand still";
    jump_to: "Jump to a place", COORDINATE;
    charge: "Charge";
    knockback_from: "Be knocked back from a place", COORDINATE;
    path: "Walk a route", COORDINATE;
    speed: "Speed, yd/s", Range(0.5, 1000.0);
    speed_z: "Speed upwards, yd/s", UP_TO_100;
    range: "Range, yd", Range(0.5, limits::ARENA_SIDE);
    every_ms: "Repeats every, s", Range(1.0, limits::TIME_MS as f64), Seconds;
    until_ms: "Repeats until, s", TIME, Seconds;
    lease_ms: "Lease, s", TIME, Seconds;
    allow_interrupt: "May be interrupted";
    bypass: "Bypasses the arbiter";
    default_slot: "Runs when nothing else does";
    stay: "Stays at its place";
});

#[derive(Clone, Debug, PartialEq)]
pub enum OrderGoal {
    MoveTo(Point),
    Chase(Name),
    Follow(Name),
    Idle,
    JumpTo(Point),
    Charge(Name),
    KnockbackFrom(Point),
    Path(Vec<Point>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum PrioritySpec {
    Number(u8),
    /// Whatever that rung is worth to the bot when the order is given.
    Named(NamedPriority),
}

impl PrioritySpec {
    pub fn worth_to(self, bot: &Bot, tuning: &Tuning) -> Priority {
        match self {
            Self::Number(number) => Priority(number),
            Self::Named(name) => bot.priority(name, tuning),
        }
    }
}

impl Order {
    /// `None` unless exactly one is given.
    pub fn goal(&self) -> Option<OrderGoal> {
        let given = [
            self.move_to.map(OrderGoal::MoveTo),
            self.chase.clone().map(OrderGoal::Chase),
            self.follow.clone().map(OrderGoal::Follow),
            self.idle.then_some(OrderGoal::Idle),
            self.jump_to.map(OrderGoal::JumpTo),
            self.charge.clone().map(OrderGoal::Charge),
            self.knockback_from.map(OrderGoal::KnockbackFrom),
            self.path.clone().map(OrderGoal::Path),
        ];
        let mut given = given.into_iter().flatten();
        given.next().filter(|_| given.next().is_none())
    }

    /// Left out, it is the source's own if that is a rung of the ladder, and otherwise 180.
    pub fn priority(&self) -> PrioritySpec {
        let by_source =
            || self.source.parse().map_or(PrioritySpec::Number(180), PrioritySpec::Named);
        self.priority.unwrap_or_else(by_source)
    }

    pub fn new(bot: Name, priority: PrioritySpec, goal: OrderGoal) -> Self {
        let mut order = Self {
            bot,
            source: source::value(),
            priority: Some(priority),
            move_to: None,
            chase: None,
            follow: None,
            idle: false,
            jump_to: None,
            charge: None,
            knockback_from: None,
            path: None,
            speed: None,
            speed_z: None,
            range: None,
            every_ms: None,
            until_ms: None,
            lease_ms: None,
            allow_interrupt: allow_interrupt::value(),
            bypass: false,
            default_slot: false,
            stay: false,
        };
        order.set_goal(goal);
        order
    }

    /// The place that its flag stands on.
    pub fn place_mut(&mut self) -> Option<&mut Point> {
        let end = self.path.as_mut().and_then(|places| places.last_mut());
        self.move_to.as_mut().or(self.jump_to.as_mut()).or(self.knockback_from.as_mut()).or(end)
    }

    pub fn place(&self) -> Option<Point> {
        let end = self.path.as_ref().and_then(|places| places.last().copied());
        self.move_to.or(self.jump_to).or(self.knockback_from).or(end)
    }

    pub fn set_goal(&mut self, goal: OrderGoal) {
        self.move_to = None;
        self.chase = None;
        self.follow = None;
        self.idle = false;
        self.jump_to = None;
        self.charge = None;
        self.knockback_from = None;
        self.path = None;
        self.stay &= matches!(goal, OrderGoal::MoveTo(_));
        match goal {
            OrderGoal::MoveTo(to) => self.move_to = Some(to),
            OrderGoal::Chase(unit) => self.chase = Some(unit),
            OrderGoal::Follow(unit) => self.follow = Some(unit),
            OrderGoal::Idle => self.idle = true,
            OrderGoal::JumpTo(to) => self.jump_to = Some(to),
            OrderGoal::Charge(unit) => self.charge = Some(unit),
            OrderGoal::KnockbackFrom(from) => self.knockback_from = Some(from),
            OrderGoal::Path(places) => self.path = Some(places),
        }
    }
}

impl EventAction {
    /// The thing that it acts on.
    pub fn subject(&self) -> Option<&Name> {
        match self {
            Self::Order(Order { bot: name, .. })
            | Self::Cancel { bot: name, .. }
            | Self::Answer { bot: name, .. }
            | Self::Kill { unit: name }
            | Self::Teleport { unit: name, .. }
            | Self::SetHealth { unit: name, .. }
            | Self::SetPriority { bot: name, .. }
            | Self::Fault { bot: name, .. }
            | Self::Cure { bot: name }
            | Self::SetBody { unit: name, .. }
            | Self::Change { unit: name, .. }
            | Self::Edit { name, .. }
            | Self::Remove { name } => Some(name),
            Self::Place(entity) => Some(entity.name()),
            Self::Set { .. }
            | Self::HangWorker { .. }
            | Self::UnloadCell { .. }
            | Self::LoadCell { .. } => None,
        }
    }

    pub fn teleport(unit: Name, to: Point) -> Self {
        Self::Teleport { unit, to, legacy: false }
    }

    pub fn set_shared_priority(source: NamedPriority, priority: u8) -> Self {
        Self::Set { key: format!("movement.priority.{source}"), value: f64::from(priority).into() }
    }
}

// Serde's own `tag = "do"` would forget which field an error is in. So an event is regrouped as
// `{"kill": {"unit": "Ogre"}}`, and read from that.
impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut fields = Map::deserialize(input)?;
        let at_ms = fields.shift_remove("at_ms").map_or(Ok(0), u32::deserialize);
        let at_ms = at_ms.map_err(|error| D::Error::custom(format!("in \"at_ms\": {error}")))?;
        let Some(Value::String(verb)) = fields.shift_remove("do") else {
            return Err(D::Error::custom("an event needs a \"do\", such as \"order\""));
        };
        if verb == "place" && fields.len() != 1 {
            return Err(D::Error::custom(
                "give one of \"bot\", \"enemy\", \"hazard\", \"wall\" and \"marker\"",
            ));
        }
        let regrouped = Value::Object(Map::from_iter([(verb, Value::Object(fields))]));
        let action = through_text(&regrouped).map_err(|(path, cause)| {
            match path.split_once('.').map(|(_, field)| field).filter(|field| !field.is_empty()) {
                Some(field) => D::Error::custom(format!("in \"{field}\": {cause}")),
                None => D::Error::custom(cause),
            }
        })?;
        Ok(Self { at_ms, action })
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let grouped = serde_json::to_value(&self.action).map_err(S::Error::custom)?;
        let mut flat = Map::from_iter([("at_ms".into(), self.at_ms.into())]);
        for (verb, fields) in grouped.as_object().into_iter().flatten() {
            flat.insert("do".into(), verb.as_str().into());
            flat.extend(fields.as_object().cloned().unwrap_or_default());
        }
        flat.serialize(output)
    }
}

impl<'de> Deserialize<'de> for PrioritySpec {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match Value::deserialize(input)? {
            Value::String(name) => rung(&name).map(Self::Named),
            other => u8::deserialize(other).map(Self::Number).map_err(D::Error::custom),
        }
    }
}
