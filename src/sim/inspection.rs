//! One bot, as JSON for a script; see `docs/javascript.md`.

use std::collections::BTreeMap;

use glam::Vec2;
use serde_json::{Map, Value, json};

use super::report::widen;
use super::{Simulation, State};
use crate::bots::{Appraisal, Input, InputKind, Thought};
use crate::movement::Ruling;
use crate::perception::Located;
use crate::scenario::InputError;
use crate::sorting::Sort;
use crate::world::{Hazard, UnitId, UnitSnapshot};

impl Simulation {
    /// A bot's requests with their verdicts, and the inputs and scores that it would have if it thought now.
    pub fn inspect(&self, name: &str) -> Result<Value, InputError> {
        let State { world, bots, orders, .. } = &self.state;
        let names = bots.keys().map(|id| &world.units[id].name);
        let id = (world.find(name).filter(|&id| bots.contains_key(id)))
            .ok_or_else(|| InputError::unknown("name", "bot called", name, names))?;
        let (bot, unit, mut next) = (&bots[id], &world.units[id], self.clone());
        next.publish_snapshot();
        let wanted = Thought { inputs: Some(Vec::new()), ..Thought::default() };
        let thought = next.think_aside(id, wanted).unwrap_or_default();

        let readings = Input::plain().iter().zip(thought.inputs.iter().flatten());
        let inputs: Map<_, _> = readings
            .map(|(it, &value)| (InputKind::from(it).to_string(), json!(widen(value))))
            .collect();

        let history = bot.history();
        let latest: BTreeMap<_, _> = history.iter().map(|it| (it.request.source, it)).collect();
        let mut rulings: Vec<_> = latest.into_values().collect();
        rulings.order_by(|a, b| b.request.priority.cmp(&a.request.priority));
        let request = |it: &&Ruling<UnitId>| {
            let (source, priority) = (orders.label(it.request.source), it.request.priority.0);
            json!({"source": source, "priority": priority, "verdict": it.verdict, "t_ms": it.at_ms})
        };

        let total = |it: &Appraisal| Some(thought.scoring?.1.total(&it.outcome.ok()?.1));
        let mut scores: Vec<_> =
            thought.appraisals.iter().filter_map(|it| Some((it, total(it)?))).collect();
        scores.order_by(|a, b| b.1.total_cmp(&a.1));
        let score = |&(it, total): &(&Appraisal, f32)| {
            let (action, target) = (&unit.spell(it.slot).name.text, self.name(it.target));
            json!({"action": action, "target": target, "total": widen(total)})
        };

        let mut all = self.describe(&UnitSnapshot::of(id, unit, world));
        all["holder"] = json!(bot.arbiter.running().map(|it| orders.label(it.request().source)));
        all["inputs"] = inputs.into();
        all["requests"] = rulings.iter().map(request).collect();
        all["scores"] = scores.iter().map(score).collect();
        Ok(all)
    }

    /// A bot's own body as it is, and what its snapshot has of the things within its scan's range.
    pub(crate) fn sight_of(&self, id: UnitId) -> Value {
        let State { world, snapshot, bots, .. } = &self.state;
        let (me, range) = (UnitSnapshot::of(id, &world.units[id], world), bots[id].kit.scan_range);
        let is_other = |it: &&UnitSnapshot| it.contact.alive && it.id() != id;
        let mut others: Vec<_> = snapshot.units().within(me.at(), range).filter(is_other).collect();
        others.order_by(|a, b| a.at().distance(me.at()).total_cmp(&b.at().distance(me.at())));
        let side = |is_own: bool| {
            let units = others.iter().filter(|it| (it.contact.team == me.contact.team) == is_own);
            units.map(|it| self.describe(it)).collect()
        };
        let hazard = |it: &Hazard| {
            json!({
                "at": point(it.origin(world.now_ms)), "shape": it.form.shape,
                "radius": widen(it.extent(world.now_ms)), "hurts": it.is_hurting(world.now_ms),
            })
        };
        let mut all = self.describe(&me);
        (all["t_ms"], all["allies"], all["enemies"]) =
            (world.now_ms.into(), side(true), side(false));
        all["hazards"] = snapshot.hazards_near(me.at(), range, world.now_ms).map(hazard).collect();
        all
    }

    fn describe(&self, seen: &UnitSnapshot) -> Value {
        let unit = self.state.world.units.get(seen.id());
        let casting = unit.zip(seen.cast).and_then(|(unit, cast)| {
            unit.spells().find(|it| it.0 == cast.slot).map(|it| &it.1.name.text)
        });
        json!({
            "name": self.name(Some(seen.id())), "at": point(seen.at()), "health": widen(seen.health),
            "role": seen.role, "target": self.name(seen.victim()), "casting": casting,
        })
    }

    fn name(&self, id: Option<UnitId>) -> Option<&str> {
        Some(&self.state.world.units.get(id?)?.name)
    }
}

fn point(at: Vec2) -> [f64; 2] {
    at.to_array().map(widen)
}
