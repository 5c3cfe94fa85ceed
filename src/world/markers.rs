//! Places that give bots somewhere to go, and what happens when they get there.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::{Faction, Happening, Name, UnitId, World};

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
#[derive(Display, EnumString, VariantArray, Serialize, Deserialize)]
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

/// Where a team takes a flag: to its own, or else to where the carrier started.
pub fn flag_base(markers: &[Marker], team: Faction, start: Vec2) -> Vec2 {
    markers
        .iter()
        .find(|it| it.kind == MarkerKind::Flag && it.team == Some(team))
        .map_or(start, |it| it.at)
}

impl World {
    pub(super) fn touch_markers(&mut self) {
        // Quests are done in order, so a later one counts only for a bot that has set out for it.
        let (mut index, mut has_seen_quest) = (0, false);
        while let Some(marker) = self.markers.get(index) {
            let may_touch = |id: &UnitId| {
                let unit = &self.units[*id];
                unit.is_player() && unit.is_alive() && Some(unit.team) != marker.team
            };
            let toucher = self.places.within(marker.at, TOUCH).map(|near| near.id).find(may_touch);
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
        if carrier.at.distance(flag_base(&self.markers, carrier.team, carrier.start)) > TOUCH {
            return Some(id);
        }
        self.happenings.push(Happening::Captured(carrier.team));
        self.markers[flag].back_ms = self.now_ms + FLAG_AWAY_MS;
        None
    }
}
