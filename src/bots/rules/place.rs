//! What a rule means by "the caster", "Pillar" or [4, 0].

use glam::Vec2;
use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use strum::{Display, EnumString, VariantArray};

use crate::bots::Matcher;
use crate::bots::view::View;
use crate::perception::Located;
use crate::scoring::Role;
use crate::world::fields::{FieldError, Limit, Limited};
use crate::world::{Name, UnitId, UnitSnapshot};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Place {
    Relation(Relation),
    /// A unit or a marker.
    Named(Name),
    At([f32; 2]),
    /// The nearest enemy that fits.
    Enemy {
        enemy: Matcher,
    },
}

/// A unit, by what it is to the bot. Where several fit, it is the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, Serialize)]
#[derive(JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Relation {
    /// Whoever casts the spell that the rule waits for, or else any enemy that is casting.
    Caster,
    Target,
    Boss,
    /// An enemy that is attacking the bot.
    Attacker,
    Tank,
    Healer,
    Leader,
    Allies,
    WeakestAlly,
    /// No unit, but the place at which the bot last saw an enemy.
    LastSeen,
    #[serde(rename = "self")]
    #[strum(serialize = "self")]
    Itself,
}

impl From<&str> for Place {
    fn from(text: &str) -> Self {
        text.parse().map_or_else(|_| Self::Named(text.into()), Self::Relation)
    }
}

impl Limited for Place {
    fn check(&self, limit: Limit) -> Result<(), FieldError> {
        match self {
            Self::At(point) => point.check(limit),
            Self::Relation(_) | Self::Named(_) | Self::Enemy { .. } => Ok(()),
        }
    }
}

impl<'de> Deserialize<'de> for Place {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(text) => Ok(text[..].into()),
            Value::Object(mut fields) if fields.len() == 1 && fields.contains_key("enemy") => {
                Ok(Self::Enemy {
                    enemy: Matcher::deserialize(fields["enemy"].take()).map_err(Error::custom)?,
                })
            }
            other => Deserialize::deserialize(other).map(Self::At).map_err(|_| {
                Error::custom("expected a name in quotes, a place as [x, y], or {\"enemy\": …}")
            }),
        }
    }
}

impl Place {
    /// `None` for a marker or a point, and for a unit that is dead, unseen or not there.
    pub(in crate::bots) fn unit<'a>(
        &self,
        view: &'a View<'_>,
        caster: Option<UnitId>,
    ) -> Option<&'a UnitSnapshot> {
        let unit = match self {
            Self::Relation(Relation::Caster) if let Some(id) = caster => view.snapshot.living(id),
            Self::Relation(relation) => relation.unit(view),
            Self::Named(name) => view.snapshot.living(*view.names.get(name)?),
            Self::Enemy { enemy } => enemy.nearest(view),
            Self::At(_) => None,
        };
        unit.filter(|it| view.knows_of(it))
    }

    pub(in crate::bots) fn at(&self, view: &View<'_>, caster: Option<UnitId>) -> Option<Vec2> {
        self.unit(view, caster).map(UnitSnapshot::at).or_else(|| match self {
            Self::At(at) => Some(Vec2::from(*at) + 0.0),
            Self::Named(name) => {
                Some(view.snapshot.markers.iter().find(|it| it.name.as_ref() == Some(name))?.at)
            }
            Self::Relation(Relation::LastSeen) => Some(view.last_seen()?.at),
            Self::Relation(_) | Self::Enemy { .. } => None,
        })
    }
}

impl Relation {
    fn unit<'a>(self, view: &'a View<'_>) -> Option<&'a UnitSnapshot> {
        let nearest = |units: &[&'a UnitSnapshot], fits: &dyn Fn(&UnitSnapshot) -> bool| {
            view.nearest(units.iter().copied().filter(|it| it.id() != view.id && fits(it)))
        };
        let (allies, foes) = (view.allies, view.foes);
        match self {
            Self::Caster => nearest(foes, &|it| it.cast.is_some()),
            Self::Target => view.target,
            Self::Boss => nearest(foes, &|it| it.contact.boss),
            Self::Attacker => nearest(foes, &|it| it.victim() == Some(view.id)),
            Self::Tank => nearest(allies, &|it| it.role == Some(Role::Tank)),
            Self::Healer => nearest(allies, &|it| it.role == Some(Role::Healer)),
            Self::Leader => view.snapshot.living(view.party.leader?),
            Self::Allies => nearest(allies, &|it| it.owner.is_none()),
            Self::WeakestAlly => view.others().next(),
            Self::LastSeen => None,
            Self::Itself => Some(view.own),
        }
    }
}
