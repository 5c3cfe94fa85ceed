//! What the sources of a group's leader share: markers to go to between fights, and giving them up.

use glam::Vec2;
use serde::Serialize;

use super::{Reason, Wish};
use crate::bots::view::View;
use crate::movement::{Movement, Progress, Terrain};
use crate::world::{MOST_ZONES, MarkerKind, keep_nearest};

/// A leader notices loot and levers within this many yards.
const NOTICE: f32 = 25.0;
/// A goal is given up once the leader has stood this long with no way to it.
const HOPELESS_MS: u32 = 10_000;
/// Goals that were given up are tried again after this long, whatever barred them.
const RETRY_MS: u32 = 60_000;
/// The most goals that one source remembers giving up.
const MOST_GIVEN_UP: usize = 32;

/// One source's way through the markers of its kind.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Goals {
    /// The place that it is asking for, and when it last checked that there is hope.
    present: Option<(Vec2, u32)>,
    /// The places that it has given up, each with the time, the oldest first.
    given_up: Vec<(Vec2, u32)>,
    /// The second of the run in which it last looked for ways to them.
    looked_s: u32,
}

impl Goals {
    pub fn is_dormant(&self, view: &View<'_>) -> bool {
        self.present.is_none() && self.given_up.is_empty() && (view.is_busy() || !view.is_leader())
    }

    /// The first marker of a kind that has not been given up.
    pub fn first(&mut self, view: &View<'_>, kind: MarkerKind) -> Option<Vec2> {
        self.forgive(view, kind);
        self.open(view, kind).next()
    }

    pub fn nearest(&mut self, view: &View<'_>, kind: MarkerKind) -> Option<Vec2> {
        self.forgive(view, kind);
        let here = view.me.at;
        // Only in a straight line, so that walking towards one never takes it out of sight.
        let is_in_sight =
            |&at: &Vec2| at.distance(here) <= NOTICE && view.layout.can_walk(here, at);
        view.layout.nearest(here, self.open(view, kind).filter(is_in_sight))
    }

    /// `lack` is the reason for staying when there is no place.
    pub fn go_to(
        &mut self,
        view: &View<'_>,
        place: Option<Vec2>,
        purpose: Reason,
        lack: Reason,
    ) -> Wish {
        let present = self.present.take();
        let place = match place {
            None if self.given_up.is_empty() || lack == Reason::Pausing => {
                return Wish::Withdraw(lack);
            }
            None => return Wish::Withdraw(Reason::GivenUp),
            Some(_) if !view.is_leader() => return Wish::Withdraw(Reason::LeadersJob),
            Some(_) if view.is_busy() => return Wish::Withdraw(Reason::InCombat),
            Some(place) => place,
        };
        let mut checked_ms = present.filter(|it| it.0 == place).map_or(view.now_ms, |it| it.1);
        if view.me.still_ms.min(view.now_ms - checked_ms) >= HOPELESS_MS {
            checked_ms = view.now_ms;
            if is_hopeless(view, place) {
                self.given_up.drain(..self.given_up.len().saturating_sub(MOST_GIVEN_UP - 1));
                self.given_up.push((place, view.now_ms));
                return Wish::Withdraw(Reason::GivenUp);
            }
        }
        self.present = Some((place, checked_ms));
        Wish::Move(Movement::point(place), purpose)
    }

    /// Once there is no other goal, it tries those again that have a way to them now, or were given up long ago.
    fn forgive(&mut self, view: &View<'_>, kind: MarkerKind) {
        if !self.given_up.is_empty() && self.open(view, kind).next().is_none() {
            let is_time_to_look =
                std::mem::replace(&mut self.looked_s, view.now_ms / 1000) != view.now_ms / 1000;
            self.given_up.retain(|&(place, at_ms)| {
                view.now_ms - at_ms < RETRY_MS && !(is_time_to_look && is_open(view, place))
            });
        }
    }

    fn open(&self, view: &View<'_>, kind: MarkerKind) -> impl Iterator<Item = Vec2> {
        let places = view.snapshot.markers.iter().filter(move |it| it.kind == kind).map(|it| it.at);
        places.filter(|&at| self.given_up.iter().all(|it| it.0 != at))
    }
}

fn is_hopeless(view: &View<'_>, place: Vec2) -> bool {
    let is_its_turn =
        view.arbiter.running().is_some_and(|it| it.request().movement == Movement::point(place));
    (is_its_turn && view.arbiter.progress() == Progress::KeptOut)
        || view.ground().find_path(view.me.at, place, &[]).is_none()
}

/// Whether there is a way to a place, round the walls and the hazards.
fn is_open(view: &View<'_>, place: Vec2) -> bool {
    let here = view.me.at;
    let hazards = view.hazards_near(here.midpoint(place), here.distance(place) / 2.0 + NOTICE);
    let mut zones: Vec<_> = hazards.map(|it| it.alarm_zone(view.now_ms)).collect();
    keep_nearest(&mut zones, place, MOST_ZONES);
    zones.iter().all(|zone| !zone.contains(place))
        && view.ground().find_path(here, place, &zones).is_some()
}
