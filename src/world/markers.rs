//! Places that give bots somewhere to go, and what happens when they get there.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::state::UnitPlace;
use super::{Faction, Happening, Name, SceneLayout, Unit, UnitId, World};

/// A bot within this many yards of a marker has reached it.
const TOUCH: f32 = 1.5;
/// How long a captured flag is away.
const FLAG_AWAY_MS: u32 = 10_000;

#[derive(Clone, Debug, Serialize)]
pub struct Marker {
    /// `None` for loot that an enemy dropped.
    pub name: Option<Name>,
    pub kind: MarkerKind,
    pub at: Vec2,
    /// Whose flag or graveyard it is. A graveyard without one serves everyone.
    pub team: Option<Faction>,
    /// The wall that a lever removes.
    pub opens: Option<Name>,
    /// Who has taken a flag.
    pub carrier: Option<UnitId>,
    /// When a captured flag can be taken again.
    pub back_ms: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(Display, EnumString, VariantArray, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MarkerKind {
    #[default]
    Quest,
    Loot,
    Lever,
    Flag,
    Graveyard,
    /// Only a name for a place, for rules to use.
    Waypoint,
}

impl Marker {
    pub fn new(name: Option<Name>, kind: MarkerKind, at: Vec2) -> Self {
        Self { name, kind, at, team: None, opens: None, carrier: None, back_ms: 0 }
    }
}

impl SceneLayout {
    /// Where a bot takes a flag: to the nearest of its team's own, or else to where it started.
    pub fn flag_base(&self, markers: &[Marker], carrier: &Unit) -> Vec2 {
        let is_own = |it: &&Marker| it.kind == MarkerKind::Flag && it.team == Some(carrier.team);
        let own = markers.iter().filter(is_own).map(|it| it.at);
        self.nearest(carrier.at, own).unwrap_or(carrier.start)
    }
}

impl World {
    pub(super) fn touch_markers(&mut self) {
        // Quests are done in order, so a later one counts only for a bot that has set out for it.
        let (mut index, mut has_seen_quest) = (0, false);
        while let Some(marker) = self.markers.get(index) {
            let may_touch = |near: &&UnitPlace| {
                let unit = &self.units[near.id];
                unit.is_player() && unit.is_alive() && Some(unit.team) != marker.team
            };
            let touching = self.places.within(marker.at, TOUCH).filter(may_touch);
            let toucher = touching.min_by_key(|near| near.lot).map(|near| near.id);
            let is_used_up = match marker.kind {
                MarkerKind::Quest => {
                    let is_first = !std::mem::replace(&mut has_seen_quest, true);
                    toucher.is_some_and(|id| is_first || self.units[id].quest == Some(marker.at))
                }
                MarkerKind::Loot | MarkerKind::Lever => toucher.is_some(),
                MarkerKind::Graveyard | MarkerKind::Waypoint => false,
                MarkerKind::Flag => {
                    self.markers[index].carrier = self.carry(index, toucher);
                    false
                }
            };
            if is_used_up {
                if let Some(wall) = self.markers.remove(index).opens {
                    self.layout.remove_wall(&wall);
                }
                self.happenings.push(Happening::Reached);
            } else {
                index += 1;
            }
        }
    }

    /// A flag's carrier after this tick. It goes home when it is captured, or its carrier dies.
    fn carry(&mut self, flag: usize, toucher: Option<UnitId>) -> Option<UnitId> {
        let Some(id) = self.markers[flag].carrier else {
            return toucher.filter(|_| self.markers[flag].back_ms <= self.now_ms);
        };
        let carrier = self.units.get(id).filter(|unit| unit.is_alive())?;
        if carrier.at.distance(self.layout.flag_base(&self.markers, carrier)) > TOUCH {
            return Some(id);
        }
        self.happenings.push(Happening::Captured(carrier.team));
        self.markers[flag].back_ms = self.now_ms + FLAG_AWAY_MS;
        None
    }
}
