//! Where a rule goes. Most goals are only a short way of writing a best spot.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::Place;
use crate::bots::SpotInput;
use crate::scoring::{Consideration, ResponseCurve};
use crate::world::fields::Limit::{self, Nested, Range};
use crate::world::fields::{COORDINATE, FieldError, Limited, add_to_schema, describe};
use crate::world::{STANCE, is_default};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "GoalSpec", into = "GoalSpec")]
pub struct RuleGoal {
    pub way: GoalKind,
    /// A route has several, a script none, and any other way has one.
    pub places: Vec<Place>,
    /// [`GoalKind::usual_yards`] says what they measure.
    pub yards: Option<f32>,
    /// For a way that weighs spots: what counts, beside the way's own considerations.
    pub consider: Vec<Consideration<SpotInput>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum GoalKind {
    To,
    HideFrom,
    AwayFrom,
    Behind,
    Beside,
    /// To where a unit that follows the bot has its back to the group.
    TurnAway,
    /// From place to place, and then from the first again.
    Round,
    BestSpot,
    /// Wherever the last `answer` event for the bot says.
    Script,
}

/// A goal as a file writes it, with its way as the key.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a goal, such as {\"to\": \"tank\"}")]
#[schemars(transform = add_to_schema::<Self>, inline)]
struct GoalSpec {
    #[serde(skip_serializing_if = "is_default")]
    to: Option<Place>,
    #[serde(skip_serializing_if = "is_default")]
    hide_from: Option<Place>,
    #[serde(skip_serializing_if = "is_default")]
    away_from: Option<Place>,
    #[serde(skip_serializing_if = "is_default")]
    behind: Option<Place>,
    #[serde(skip_serializing_if = "is_default")]
    beside: Option<Place>,
    #[serde(skip_serializing_if = "is_default")]
    turn_away: Option<Place>,
    #[serde(skip_serializing_if = "is_default")]
    round: Option<Vec<Place>>,
    #[serde(skip_serializing_if = "is_default")]
    best_spot: Option<Place>,
    #[serde(skip_serializing_if = "is_default")]
    script: bool,
    #[serde(skip_serializing_if = "is_default")]
    yards: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    consider: Vec<Consideration<SpotInput>>,
}

describe!(GoalSpec {
    to: "To", COORDINATE;
    hide_from: "Out of sight of", COORDINATE;
    away_from: "Away from", COORDINATE;
    behind: "Behind", COORDINATE;
    beside: "Beside", COORDINATE;
    turn_away: "To turn away", COORDINATE;
    round: "Round a route", COORDINATE;
    best_spot: "To the best spot near", COORDINATE;
    script: "Where a script says";
    yards: "Distance, yd", Range(1.0, 100.0);
    consider: "Weighs spots by", Nested;
});

impl GoalKind {
    /// How near is near enough, how far to keep away or to stand, or how far round to look.
    pub fn usual_yards(self) -> f32 {
        match self {
            Self::To | Self::Round | Self::Script => 2.0,
            Self::Behind | Self::Beside | Self::TurnAway => STANCE,
            Self::AwayFrom => 15.0,
            Self::HideFrom => 40.0,
            Self::BestSpot => 20.0,
        }
    }

    pub fn weighs_spots(self) -> bool {
        !matches!(self, Self::To | Self::Round | Self::Script)
    }
}

impl RuleGoal {
    pub fn new(way: GoalKind, place: Place) -> Self {
        Self { way, places: vec![place], yards: None, consider: Vec::new() }
    }

    pub fn script() -> Self {
        Self { way: GoalKind::Script, places: Vec::new(), yards: None, consider: Vec::new() }
    }

    /// Its own places, and those that it weighs spots by.
    pub fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        let inputs = self.consider.iter_mut().filter_map(|it| it.input.place_mut());
        self.places.iter_mut().chain(inputs)
    }

    pub fn yards(&self) -> f32 {
        self.yards.unwrap_or(self.way.usual_yards())
    }

    /// What its spots are scored by: the way's own considerations, and then the rule's.
    pub fn considerations(&self) -> Vec<Consideration<SpotInput>> {
        use SpotInput::*;
        let (place, yards) = (|| self.places[0].clone(), self.yards());
        let line = |input, points: &[[f32; 2]]| {
            Consideration::new(input, ResponseCurve::through(points).expect("they are in order"))
        };
        let close = || line(DistanceTo(place()), &[[yards + 0.5, 1.0], [yards + 2.0, 0.0]]);
        let mut own = match self.way {
            GoalKind::To | GoalKind::Round | GoalKind::BestSpot | GoalKind::Script => {
                return self.consider.clone();
            }
            GoalKind::HideFrom => vec![line(CoverFrom(place()), &[[0.0, 0.0], [1.0, 1.0]])],
            GoalKind::AwayFrom => {
                vec![line(DistanceTo(place()), &[[0.0, 0.0], [yards, 0.2], [yards + 2.0, 1.0]])]
            }
            GoalKind::Behind => {
                vec![line(AngleRound(place()), &[[100.0, 0.0], [160.0, 1.0]]), close()]
            }
            GoalKind::Beside => {
                let flank = [[45.0, 0.0], [80.0, 1.0], [100.0, 1.0], [135.0, 0.0]];
                vec![line(AngleRound(place()), &flank), close()]
            }
            GoalKind::TurnAway => {
                vec![line(AngleFromGroupAt(place()), &[[0.0, 0.05], [150.0, 1.0]]), close()]
            }
        };
        own.extend([
            line(Walk, &[[0.0, 1.0], [20.0, 0.6], [80.0, 0.1]]),
            line(NearestIdleEnemy, &[[0.0, 0.1], [2.0, 1.0]]),
            // These two keep a group from choosing one spot.
            line(NearestAlly, &[[0.5, 0.9], [2.0, 1.0]]),
            line(Leaning, &[[-1.0, 0.95], [1.0, 1.0]]),
        ]);
        [own, self.consider.clone()].concat()
    }
}

impl Limited for RuleGoal {
    fn check(&self, limit: Limit) -> Result<(), FieldError> {
        GoalSpec::from(self.clone()).check(limit)
    }
}

impl TryFrom<GoalSpec> for RuleGoal {
    type Error = &'static str;

    fn try_from(it: GoalSpec) -> Result<Self, Self::Error> {
        let one = |place: Option<Place>| place.map(|it| vec![it]);
        let ways = [
            (GoalKind::To, one(it.to)),
            (GoalKind::HideFrom, one(it.hide_from)),
            (GoalKind::AwayFrom, one(it.away_from)),
            (GoalKind::Behind, one(it.behind)),
            (GoalKind::Beside, one(it.beside)),
            (GoalKind::TurnAway, one(it.turn_away)),
            (GoalKind::Round, it.round),
            (GoalKind::BestSpot, one(it.best_spot)),
            (GoalKind::Script, it.script.then(Vec::new)),
        ];
        let mut given = ways.into_iter().filter_map(|(way, places)| Some((way, places?)));
        match (given.next(), given.next()) {
            (Some((way, places)), None) => {
                Ok(Self { way, places, yards: it.yards, consider: it.consider })
            }
            _ => Err(
                "give exactly one of to, hide_from, away_from, behind, beside, turn_away, round and best_spot",
            ),
        }
    }
}

impl From<RuleGoal> for GoalSpec {
    fn from(RuleGoal { way, places, yards, consider }: RuleGoal) -> Self {
        let (mut written, first) =
            (Self { yards, consider, ..Self::default() }, places.first().cloned());
        match way {
            GoalKind::To => written.to = first,
            GoalKind::HideFrom => written.hide_from = first,
            GoalKind::AwayFrom => written.away_from = first,
            GoalKind::Behind => written.behind = first,
            GoalKind::Beside => written.beside = first,
            GoalKind::TurnAway => written.turn_away = first,
            GoalKind::Round => written.round = Some(places),
            GoalKind::BestSpot => written.best_spot = first,
            GoalKind::Script => written.script = true,
        }
        written
    }
}
