//! Draws quests, loot, levers, flags and graveyards, and the ring round a goal.

use arbiter_arena::scenario::SceneGoal;
use arbiter_arena::world::MarkerKind;
use glam::Vec2;

use super::DrawnFrame;
use super::labels::{Label, Labels, Rank};
use super::palette::Ink;

impl DrawnFrame<'_> {
    pub fn draw_markers(&self, labels: &mut Labels) {
        let (world, goal) = (self.run.world(), self.run.scenario().document().goal.as_ref());
        for marker in world.markers() {
            let carrier =
                marker.carrier.and_then(|id| Some(self.place_of(id, world.units().get(id)?)));
            let at = self.camera.to_screen(marker.at);
            let goal = goal.filter(|goal| goal.reach.is_some() && goal.reach == marker.name);
            if goal.is_some() {
                let (ring, good) = (SceneGoal::REACH * self.camera.scale, &self.palette[Ink::Good]);
                self.pen.circle(at, ring).fill(good, 0.15).dash(good, 1.5, 1.0);
            }
            let ink = match (marker.team, marker.kind) {
                _ if goal.is_some() => Ink::Good,
                (Some(team), _) => team.into(),
                (None, MarkerKind::Graveyard | MarkerKind::Waypoint) => Ink::Muted,
                (None, _) => Ink::BandHigh,
            };
            self.draw_marker(
                marker.kind,
                at,
                ink,
                if carrier.is_some() || world.now_ms() < marker.back_ms { 0.3 } else { 1.0 },
            );
            if let Some(at) = carrier {
                self.draw_flag(at - Vec2::Y * 6.0, ink, 1.0);
            }
            if marker.name.as_deref().is_some_and(|name| self.is_selected(name)) {
                self.pen.circle(at, 16.0).stroke(&self.palette[Ink::Text], 1.5, 1.0);
            }
            labels.keep_clear(at, Vec2::splat(9.0));
            let text = marker.name.as_deref().unwrap_or("Loot").to_owned();
            labels.add(Label { text, owner: at, clearance: 9.0, ink, rank: Rank::Scenery });
        }
    }

    pub fn draw_marker(&self, kind: MarkerKind, at: Vec2, ink: Ink, opacity: f32) {
        // Each drawing is a few strokes, in pixels from its middle.
        let strokes: &[&[[f32; 2]]] = match kind {
            MarkerKind::Quest => &[
                &[[0.0, -9.0], [8.0, 0.0], [0.0, 9.0], [-8.0, 0.0], [0.0, -9.0]],
                &[[0.0, -1.0], [0.0, 1.0]],
            ],
            MarkerKind::Loot => &[
                &[[-7.0, -5.0], [7.0, -5.0], [7.0, 5.0], [-7.0, 5.0], [-7.0, -5.0]],
                &[[-7.0, -1.0], [7.0, -1.0]],
            ],
            MarkerKind::Lever => &[
                &[[-7.0, 6.0], [7.0, 6.0]],
                &[[0.0, 6.0], [5.0, -7.0]],
                &[[3.0, -8.0], [7.0, -6.0]],
            ],
            MarkerKind::Graveyard => &[
                &[[-8.0, 7.0], [8.0, 7.0]],
                &[[-5.0, 7.0], [-5.0, -4.0], [0.0, -8.0], [5.0, -4.0], [5.0, 7.0]],
            ],
            MarkerKind::Waypoint => &[&[[-6.0, 0.0], [6.0, 0.0]], &[[0.0, -6.0], [0.0, 6.0]]],
            MarkerKind::Flag => {
                &[&[[-5.0, 8.0], [-5.0, -9.0], [8.0, -9.0], [4.0, -5.0], [8.0, -1.0], [-5.0, -1.0]]]
            }
        };
        for stroke in strokes {
            self.pen.path(stroke.iter().map(|&it| at + Vec2::from(it))).stroke(
                &self.palette[ink],
                2.0,
                opacity,
            );
        }
    }
}
