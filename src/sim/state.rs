//! Everything that changes during a run.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use serde::Serialize;
use slotmap::SecondaryMap;

use super::Metrics;
use super::brains::Brains;
use super::gait::Gait;
use super::orders::Orders;
use super::outcome::Referee;
use super::placed::Descriptions;
use super::server::Server;
use super::spawning::{Unborn, group_name};
use crate::bots::{Bot, Callouts};
use crate::scenario::{EntitySpec, Scenario, Settings};
use crate::sorting::Sort;
use crate::world::{Name, Snapshot, UnitId, World};

/// A clone is a checkpoint. The rewind tests compare every field that is serialised, so a new field
/// is compared unless it opts out; only inputs, caches and scratch space may.
#[derive(Clone, Debug, Serialize)]
pub struct State {
    pub world: World,
    pub snapshot: Snapshot,
    pub bots: SecondaryMap<UnitId, Bot>,
    pub callouts: Callouts,
    pub server: Server,
    pub unborn: BTreeMap<Name, Unborn>,
    pub orders: Orders,
    pub metrics: Metrics,
    pub referee: Referee,
    pub(super) gaits: SecondaryMap<UnitId, Gait>,
    #[serde(skip)]
    pub settings: Settings,
    #[serde(skip)]
    pub(super) brains: Brains,
    /// The index of the first event that has yet to happen.
    #[serde(skip)]
    pub next_event: usize,
    #[serde(skip)]
    pub(super) placed: Descriptions,
    /// The place and share of health of each unit that this tick's events have moved or hurt, as they found it.
    #[serde(skip)]
    pub before_events: BTreeMap<Name, (Vec2, f32)>,
}

impl State {
    /// The scene, before any event.
    pub(super) fn new(scenario: &Arc<Scenario>) -> Self {
        let (settings, mut orders) = (scenario.settings(), Orders::default());
        let brains = Brains::new(&scenario.0, &settings.tuning, &mut orders);
        let mut state = Self {
            world: World::new(scenario.0.half_size(), scenario.0.seed),
            snapshot: Snapshot::default(),
            bots: SecondaryMap::new(),
            callouts: Callouts::default(),
            server: Server::default(),
            unborn: BTreeMap::new(),
            orders,
            metrics: Metrics::default(),
            referee: Referee::default(),
            gaits: SecondaryMap::new(),
            settings,
            brains,
            next_event: 0,
            placed: Descriptions::new(Arc::clone(scenario)),
            before_events: BTreeMap::new(),
        };
        for (crowd, member) in scenario.0.crowd_members() {
            state.world.set_crowd(member.name(), &crowd);
        }
        state.add_scene(scenario.0.scene().collect());
        state
    }

    /// Units are made in the order of their turns, so that a tick walks through memory and does not
    /// jump about in it, which in a crowd would cost a third more. Bots come before enemies, so that
    /// the table of bots, whose entries are large, has no gaps.
    fn add_scene(&mut self, mut entities: Vec<EntitySpec>) {
        self.make_room_for(&entities);
        let as_written: Vec<Name> = entities.iter().map(|it| it.name().clone()).collect();
        entities.order_by_key(|entity| match entity {
            EntitySpec::Bot(bot) => {
                Some((0, self.world.turn_of(entity.id(), Some(&group_name(bot)))))
            }
            EntitySpec::Enemy(_) => Some((1, self.world.turn_of(entity.id(), None))),
            _ => None,
        });
        entities.into_iter().for_each(|entity| self.add(entity));
        self.world.list_in_order(&as_written);
        self.world.draw_up();
        self.world.index_places();
    }

    fn make_room_for(&mut self, entities: &[EntitySpec]) {
        let units = |entity: &EntitySpec| match entity {
            EntitySpec::Bot(bot) => [1 + usize::from(self.brains.pet(bot).is_some()), 0],
            EntitySpec::Enemy(_) => [0, 1],
            _ => [0, 0],
        };
        let [bots, enemies] =
            entities.iter().map(units).fold([0, 0], |[a, b], [c, d]| [a + c, b + d]);
        self.world.reserve(bots + enemies);
        self.bots.set_capacity(bots);
    }
}
