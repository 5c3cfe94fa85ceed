//! Draws what is not in the world itself: requests, order flags, and what the tool is about to do.

use arbiter_arena::analysis::Inspected;
use arbiter_arena::movement::{Movement, Request, Shape, SourceId, Verdict};
use arbiter_arena::scenario::{EntitySpec, EventAction, HazardSpec};
use arbiter_arena::world::{Faction, TICK_MS, UnitId, UnitKind};
use arena_workspace::state::selection::SelectedItem;
use arena_workspace::state::tools::Tool;
use arena_workspace::words;
use glam::Vec2;

use super::DrawnFrame;
use super::drag::{Drag, Dropped, Grip};
use super::labels::{Label, Labels, Rank};
use super::palette::Ink;
use super::units::Look;
use crate::drawing::picking;

/// A losing request stays on show this long.
const LOSER_MS: u32 = 3 * TICK_MS;

const MOST_ARRIVALS: usize = 100;

const ARROW_HEAD: f32 = 11.0;

impl DrawnFrame<'_> {
    /// The winner as a solid arrow and the losers dashed, each in its band's colour.
    pub fn draw_requests(&self, watched: &Inspected<'_>, labels: &mut Labels) -> Option<()> {
        let from = self.place_of(watched.id, self.run.world().units().get(watched.id)?);
        let running = watched.arbiter().running();
        for log in watched.sources.all() {
            let (ruling, request) = (log.last, log.last.request);
            let has_lost = running.is_none_or(|it| it.request().source != request.source)
                && watched.now_ms() - ruling.at_ms <= LOSER_MS
                && (ruling.direct
                    || !matches!(ruling.verdict, Verdict::Accepted | Verdict::Duplicate));
            let Some(to) = self.aim_of(&request).filter(|to| has_lost && to.distance(from) > 8.0)
            else {
                continue;
            };
            let ink = request.priority.into();
            self.pen.path([from, to]).dash(&self.palette[ink], 2.0, 0.9);
            let text = format!(
                "{} {}",
                request.priority,
                if ruling.direct { "overwritten" } else { "refused" }
            );
            labels.add(Label { text, owner: to, clearance: 2.0, ink, rank: Rank::Request });
        }

        let request = running?.request();
        let ahead = running?.waypoints().map(|at| self.camera.to_screen(at));
        let route: Vec<Vec2> = std::iter::once(from).chain(ahead).collect();
        let [.., last_turn, tip] = route[..] else { return None };
        let (ink, back) =
            (request.priority.into(), (last_turn - tip).try_normalize()? * ARROW_HEAD);
        if tip.distance(from) < ARROW_HEAD {
            return None;
        }
        let shaft = route[..route.len() - 1].iter().copied().chain([tip + back]);
        self.pen.path(shaft).stroke(&self.palette[ink], 3.0, 1.0);
        let barbs =
            [tip, tip + back * 1.2 + back.perp() * 0.6, tip + back * 1.2 - back.perp() * 0.6];
        self.pen.polygon(barbs).fill(&self.palette[ink], 1.0);
        labels.keep_clear(tip + back * 1.5, Vec2::splat(ARROW_HEAD * 0.8));
        let source = words::source(request.source, watched.run);
        let text = if request.source == SourceId::Forced {
            source
        } else {
            format!("{} {source}", request.priority)
        };
        labels.add(Label { text, owner: tip, clearance: 6.0, ink, rank: Rank::Request });
        Some(())
    }

    /// Outlines what an event has yet to place, so that a restart does not look like lost work.
    pub fn draw_arrivals(&self, labels: &mut Labels) {
        let (world, camera, muted) = (self.run.world(), self.camera, &self.palette[Ink::Muted]);
        for event in self.run.upcoming_events().iter().take(MOST_ARRIVALS) {
            let EventAction::Place(entity) = &event.action else { continue };
            let look = |kind, team| Look { kind, team, is_pet: false };
            let (at, look) = match entity {
                _ if world.has_entity(entity.name()) => continue,
                EntitySpec::Bot(bot) => (
                    bot.at,
                    self.run
                        .scenario()
                        .document()
                        .kit_of(bot)
                        .map(|kit| look(UnitKind::Bot(kit.role), bot.team)),
                ),
                EntitySpec::Enemy(enemy) => {
                    (enemy.at, Some(look(UnitKind::Enemy(enemy.kind), Faction::Enemies)))
                }
                EntitySpec::Hazard(hazard) => {
                    self.trace(hazard.placed_at(0).shape_after(0.0)).dash(muted, 1.0, 0.6);
                    (hazard.at, None)
                }
                EntitySpec::Marker(marker) => {
                    self.draw_marker(
                        marker.kind,
                        camera.to_screen(marker.at.into()),
                        Ink::Muted,
                        0.6,
                    );
                    (marker.at, None)
                }
                EntitySpec::Wall(wall) => {
                    self.pen
                        .path([wall.from, wall.to].map(|it| camera.to_screen(it.into())))
                        .dash(muted, 2.0, 0.6);
                    (wall.from, None)
                }
            };
            let owner = camera.to_screen(at.into());
            if let Some(look) = look {
                self.draw_shape(look, owner, false);
            }
            let text = format!("{} at {:.1} s", entity.name(), words::in_seconds(event.at_ms));
            labels.add(Label {
                text,
                owner,
                clearance: 10.0,
                ink: Ink::Muted,
                rank: Rank::Scenery,
            });
        }
    }

    pub fn draw_flags(&self, watched: Option<&str>, labels: &mut Labels) {
        for flag in picking::flags(self.run, self.selection.as_ref()) {
            let (foot, ink) = (self.camera.to_screen(flag.at), Ink::from(flag.priority));
            self.draw_flag(foot, ink, if flag.is_live { 1.0 } else { 0.45 });
            if self.selection == Some(SelectedItem::Event(flag.event)) {
                self.pen.circle(foot - Vec2::Y * 10.0, 18.0).stroke(
                    &self.palette[Ink::Text],
                    1.5,
                    1.0,
                );
            }
            labels.keep_clear(foot + Vec2::new(6.0, -11.0), Vec2::new(8.0, 11.0));
            // The watched bot's arrow already says whose it is.
            if flag.is_running && watched == Some(flag.bot) {
                continue;
            }
            let text = format!("Order to {} ({})", flag.bot, flag.priority);
            labels.add(Label { text, owner: foot, clearance: 1.0, ink, rank: Rank::Scenery });
        }
    }

    pub fn draw_tool(&self, tool: Tool, cursor: Option<Vec2>, drag: Option<&Drag>) {
        let (camera, ink) = (self.camera, &self.palette[Ink::Text]);
        match drag.and_then(|drag| drag.result(cursor?)) {
            Some(Dropped::Entity(EntitySpec::Hazard(hazard))) => {
                self.trace(self.shape_once_dropped(&hazard, drag)).dash(ink, 2.0, 0.9);
            }
            Some(Dropped::Entity(EntitySpec::Marker(marker))) => {
                self.draw_marker(marker.kind, camera.to_screen(marker.at.into()), Ink::Text, 1.0);
            }
            Some(Dropped::Route { places, .. }) => {
                self.pen
                    .path(places.into_iter().map(|at| camera.to_screen(at)))
                    .dash(ink, 2.0, 0.9);
            }
            Some(Dropped::Entity(EntitySpec::Wall(wall))) => {
                self.pen
                    .path([wall.from, wall.to].map(|end| camera.to_screen(end.into())))
                    .dash(ink, 3.0, 0.9);
            }
            Some(Dropped::Unit { look, to, .. }) => {
                self.draw_shape(look, camera.to_screen(to), true)
            }
            Some(Dropped::Flag { to, .. }) => self.draw_flag(camera.to_screen(to), Ink::Text, 1.0),
            _ => {
                let Some(at) = cursor.filter(|_| tool != Tool::Select) else { return };
                for arm in [Vec2::X, Vec2::Y].map(|axis| axis * 9.0) {
                    let at = camera.to_screen(at);
                    self.pen.path([at - arm, at + arm]).stroke(ink, 1.5, 0.8);
                }
            }
        }
    }

    fn shape_once_dropped(&self, new: &HazardSpec, drag: Option<&Drag>) -> Shape {
        let (world, new) = (self.run.world(), new.placed_at(0));
        match (world.hazards().iter().find(|it| it.name == new.name), drag.map(|it| &it.grip)) {
            (Some(live), Some(Grip::Fixture { entity, .. }))
                if let EntitySpec::Hazard(old) = &**entity =>
            {
                live.edited(&old.placed_at(0), new, world.now_ms()).shape(world.now_ms())
            }
            _ => new.shape_after(0.0),
        }
    }

    pub fn draw_flag(&self, foot: Vec2, ink: Ink, opacity: f32) {
        let (top, colour) = (foot - Vec2::Y * 21.0, &self.palette[ink]);
        self.pen.path([foot, top]).stroke(colour, 2.0, opacity);
        self.pen
            .polygon([top, top + Vec2::new(14.0, 5.0), top + Vec2::Y * 10.0])
            .fill(colour, opacity);
    }

    /// Where a request points, in pixels.
    fn aim_of(&self, request: &Request<UnitId>) -> Option<Vec2> {
        if let Movement::Point { to, .. } | Movement::Jump { to, .. } = request.movement {
            return Some(self.camera.to_screen(to));
        }
        let target = request.movement.target()?;
        Some(self.place_of(target, self.run.world().units().get(target)?))
    }
}
