//! What a bot can know of a spot. Distances are in yards, and angles in degrees.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumDiscriminants, EnumString, VariantArray};

use super::Spot;
use crate::bots::view::View;
use crate::bots::{InputDescription, InputUnit, Place, Relation};
use crate::movement::distance_to_segment;
use crate::perception::Located;
use crate::scoring::Role;
use crate::world::fields::{FieldError, Limit, Limited};
use crate::world::{IdleEnemy, LONGEST_FORECAST_MS, MOST_ZONES, STANCE, UnitId, UnitSnapshot};

/// The distance to something that is not there, or too far off to matter.
const FAR: f32 = 40.0;
/// Nearer the arena's edge than this, a bot would soon be cornered.
const ROOM: f32 = 12.0;
/// Full cover hides a bot that stands this far to either side.
const ELBOW: f32 = 0.8;
/// The cover of a spot that one enemy of several can see.
const HALF_HIDDEN: f32 = 0.3;

/// [`SpotInputKind::describe`] says what each is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, EnumDiscriminants, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum_discriminants(name(SpotInputKind), derive(Display, EnumString, VariantArray))]
#[strum_discriminants(strum(serialize_all = "snake_case"))]
pub enum SpotInput {
    Walk,
    DistanceTo(Place),
    CoverFrom(Place),
    AngleRound(Place),
    AngleFromGroupAt(Place),
    RangeError,
    SeesTarget,
    NearestAlly,
    NearestPursuer,
    NearestIdleEnemy,
    Room,
    HazardsCrossed,
    AngleFromFront,
    AngleFromGroup,
    TargetClearance,
    LandingClearance,
    Leaning,
}

impl SpotInputKind {
    #[rustfmt::skip]
    pub fn describe(self) -> InputDescription {
        use InputUnit::{Degrees, Number, Share, Switch, Yards};
        let (unit, least, most, help) = match self {
            Self::Walk => (Yards, 0.0, 80.0, "The walk to the spot, round any walls."),
            Self::DistanceTo => (Yards, 0.0, 60.0, "The distance from the spot to a unit or a place."),
            Self::CoverFrom => (Share, 0.0, 1.0, "How well a wall hides the spot from a unit or a \
                place: 0 in sight, and 1 with room on both sides."),
            Self::AngleRound => (Degrees, 0.0, 180.0, "The angle from the way that a unit faces; 180 is behind it."),
            Self::AngleFromGroupAt => (Degrees, 0.0, 180.0, "If a unit faced the spot, the least \
                angle from that to a healer or a ranged ally."),
            Self::RangeError => (Yards, 0.0, FAR,
                "How far the distance to the bot's target lies outside the range that it likes."),
            Self::SeesTarget => (Switch, 0.0, 1.0, "Whether the bot's target can be seen from the spot."),
            Self::NearestAlly => (Yards, 0.0, FAR, "The distance to the nearest ally."),
            Self::NearestPursuer => (Yards, 0.0, FAR, "The distance to the nearest melee enemy that is after the bot."),
            Self::NearestIdleEnemy => (Yards, -10.0, FAR, "How far the way there stays outside \
                the notice of enemies that are not yet fighting."),
            Self::Room => (Yards, 0.0, 2.0 * ROOM,
                "The room to the arena's edge, up to 12 yd along each axis, added up."),
            Self::HazardsCrossed => (Number, 0.0, 5.0,
                "The hazards on the way, but for those that the bot is in already."),
            Self::AngleFromFront => (Degrees, 0.0, 180.0, "The angle from the way that the bot's \
                target faces, while that is after someone else."),
            Self::AngleFromGroup => (Degrees, 0.0, 180.0, "If the bot's target faced the spot, \
                the least angle from that to a healer or a ranged ally."),
            Self::TargetClearance => (Yards, 0.0, FAR,
                "If the bot's target followed it there, how far that would be from any hazard."),
            Self::LandingClearance => (Yards, 0.0, FAR,
                "If an enemy knocked the bot back from there, how far from any hazard it would land."),
            Self::Leaning => (Number, -1.0, 1.0, "How well the way there suits this bot. Each bot \
                has its own, which turns slowly, and breaks ties."),
        };
        InputDescription { unit, range: [least, most], help }
    }
}

impl Limited for SpotInput {
    fn check(&self, limit: Limit) -> Result<(), FieldError> {
        self.clone().place_mut().map_or(Ok(()), |place| place.check(limit))
    }
}

impl SpotInput {
    /// The unit or the place that it is about, if it names one.
    pub fn place_mut(&mut self) -> Option<&mut Place> {
        match self {
            Self::DistanceTo(it)
            | Self::CoverFrom(it)
            | Self::AngleRound(it)
            | Self::AngleFromGroupAt(it) => Some(it),
            _ => None,
        }
    }

    pub(super) fn read(
        &self,
        view: &View<'_>,
        caster: Option<UnitId>,
        Spot { at, walk }: Spot,
    ) -> f32 {
        let (here, target) = (view.me.at, view.target);
        let nearest = |units: &mut dyn Iterator<Item = &UnitSnapshot>| {
            units.map(|it| it.at().distance(at)).fold(FAR, f32::min)
        };
        match self {
            Self::Walk => walk,
            Self::DistanceTo(Place::Relation(Relation::Allies)) => {
                let players = view.others().filter(|it| it.owner.is_none());
                players.map(|it| it.at().distance(at)).fold(f32::MAX, f32::min)
            }
            Self::DistanceTo(place) => {
                place.at(view, caster).map_or(f32::MAX, |it| it.distance(at))
            }
            Self::CoverFrom(place) => {
                let own = place.at(view, caster).map_or(1.0, |eye| view.cover(at, eye));
                let Place::Enemy { enemy } = place else { return own };
                let watchers = enemy.all(view).filter(|it| it.at().distance(at) <= it.view.range);
                // A spot that hides the bot from the nearest alone is better than none.
                watchers.map(|it| view.cover(at, it.at()).max(HALF_HIDDEN)).fold(own, f32::min)
            }
            Self::AngleRound(place) => place
                .unit(view, caster)
                .map_or(180.0, |it| degrees_between(it.facing, at - it.at())),
            Self::AngleFromGroupAt(place) => {
                place.unit(view, caster).map_or(180.0, |it| view.angle_from_group(it, at))
            }
            Self::RangeError => target.map_or(0.0, |it| view.kit.range_error(it.at().distance(at))),
            Self::SeesTarget => target.is_none_or(|it| view.layout.can_see(at, it.at())).into(),
            Self::NearestAlly => nearest(&mut view.others()),
            Self::NearestPursuer => nearest(&mut view.pursuers()),
            Self::NearestIdleEnemy => {
                let watchers =
                    view.idle_enemies(at, walk + ROOM).filter(|it| view.layout.can_see(it.at, at));
                let gap = |it: &IdleEnemy| {
                    distance_to_segment(it.at, here.midpoint(at), at) - it.aggro_range
                };
                watchers.map(gap).fold(FAR, f32::min)
            }
            Self::Room => (view.layout.half_size - at.abs()).min(Vec2::splat(ROOM)).element_sum(),
            Self::HazardsCrossed => {
                let near = view.hazards_near(here.midpoint(at), here.distance(at) / 2.0);
                let zones = near.map(|it| it.forecast(view.now_ms, LONGEST_FORECAST_MS, 0.0));
                zones
                    .filter(|it| !it.contains(here) && it.blocks(here, at))
                    .take(MOST_ZONES)
                    .count() as f32
            }
            Self::AngleFromFront => target
                .filter(|it| it.role.is_none() && it.victim().is_some_and(|id| id != view.id))
                .map_or(180.0, |it| degrees_between(it.facing, at - it.at())),
            Self::AngleFromGroup => target.map_or(180.0, |it| view.angle_from_group(it, at)),
            Self::TargetClearance => target.map_or(FAR, |it| {
                let stop = at.move_towards(it.at(), STANCE);
                let zones = view.hazards_near(stop, ROOM).map(|it| it.alarm_zone(view.now_ms));
                zones.map(|it| it.clearance(stop)).fold(FAR, f32::min)
            }),
            Self::LandingClearance => view.landing_clearance(at),
            Self::Leaning => view.leaning(at),
        }
    }
}

impl View<'_> {
    /// The enemies that the bot should not wake, of those that watch ground within `range` of a place.
    pub(in crate::bots) fn idle_enemies(
        &self,
        at: Vec2,
        range: f32,
    ) -> impl Iterator<Item = &IdleEnemy> {
        let target = self.target.map(UnitSnapshot::id);
        self.snapshot.idle_enemies_near(at, range).filter(move |it| Some(it.id) != target)
    }

    /// How well a wall hides a spot from `eye`, from 0 to 1.
    fn cover(&self, spot: Vec2, eye: Vec2) -> f32 {
        let aside = (spot - eye).normalize_or_zero().perp() * ELBOW;
        let hides = |at| f32::from(!self.layout.can_see(eye, at));
        hides(spot) * (0.6 + 0.4 * hides(spot + aside) * hides(spot - aside))
    }

    /// Yards from any hazard to where the enemies' knockbacks would throw the bot from a spot.
    pub(in crate::bots) fn landing_clearance(&self, spot: Vec2) -> f32 {
        let landings = self.foes().filter(|foe| foe.role.is_none()).filter_map(|foe| {
            let throw = foe.throw.filter(|it| foe.at().distance(spot) <= it.radius.into())?;
            let flight = (spot - foe.at()).normalize_or_zero() * f32::from(throw.carry);
            Some(self.layout.walk_towards(spot, spot + flight))
        });
        let gaps = landings
            .flat_map(|at| self.hazards_near(at, FAR).map(move |it| it.gap(at, self.now_ms)));
        gaps.fold(FAR, f32::min)
    }

    /// The least angle, at `enemy`, between `spot` and a healer or a ranged ally.
    pub(in crate::bots) fn angle_from_group(&self, enemy: &UnitSnapshot, spot: Vec2) -> f32 {
        let casters =
            self.others().filter(|it| matches!(it.role, Some(Role::Healer | Role::Ranged)));
        let angle = |it: &UnitSnapshot| degrees_between(spot - enemy.at(), it.at() - enemy.at());
        casters.map(angle).fold(180.0, f32::min)
    }

    /// From -1 to 1: how well the way to a spot suits this bot's [`Leaning`](super::Leaning).
    pub(in crate::bots) fn leaning(&self, spot: Vec2) -> f32 {
        self.leaning.way(self.now_ms).dot((spot - self.me.at).normalize_or_zero())
    }
}

fn degrees_between(a: Vec2, b: Vec2) -> f32 {
    libm::atan2f(a.perp_dot(b), a.dot(b)).abs().to_degrees()
}
