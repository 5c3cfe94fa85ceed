//! The damage and the healing that a bot expects in the next few seconds, as shares of health.

use crate::bots::view::View;
use crate::perception::Located;
use crate::scoring::Role;
use crate::world::{HORIZON_S, MarkKind, RUN_SPEED, Spell, UnitSnapshot, WorldMark};

impl View<'_> {
    /// `None` outside every hazard and warning.
    pub(in crate::bots) fn hazard_damage(&self) -> Option<f32> {
        let until_ms = self.now_ms + (HORIZON_S * 1000.0) as u32;
        let under_foot = self.hazards_near(self.me.at, 0.0);
        under_foot.map(|it| it.damage_until(self.now_ms, until_ms)).reduce(|sum, it| sum + it)
    }

    pub(in crate::bots) fn own_damage_expected(&self) -> f32 {
        self.damage_expected(self.own) + self.hazard_damage().unwrap_or(0.0)
    }

    /// A stack counts from the moment that it is marked, since its warning is there to be used.
    pub(super) fn damage_expected(&self, unit: &UnitSnapshot) -> f32 {
        self.attacks_within(HORIZON_S, unit) + self.stacks_until(u32::MAX, unit)
    }

    /// The blows that a unit is taking go on, and the casts that are aimed at it land. A cast that
    /// can be stopped is left out, since it usually is.
    pub(super) fn attacks_within(&self, seconds: f32, unit: &UnitSnapshot) -> f32 {
        let until_ms = self.now_ms + (seconds * 1000.0) as u32;
        let casts = self.foes().filter_map(|foe| {
            let cast = foe.cast.filter(|it| it.danger == 0 && it.ends_ms <= until_ms)?;
            cast.hits(unit.id(), unit.at(), foe.at()).then_some(cast.harm)
        });
        unit.recent_damage * seconds / HORIZON_S + casts.sum::<f32>() * unit.damage_taken
    }

    fn stacks_until(&self, until_ms: u32, unit: &UnitSnapshot) -> f32 {
        let marks = self.snapshot.marks.iter().filter(|it| it.bursts_ms <= until_ms);
        marks.filter_map(|it| self.share_of_stack(it, unit)).sum()
    }

    /// It is split among the bots that can get there in time, but not their pets. A tank stays where it is.
    fn share_of_stack(&self, mark: &WorldMark, unit: &UnitSnapshot) -> Option<f32> {
        let bearer = self.snapshot.living(mark.bearer).filter(|_| mark.kind == MarkKind::Stack)?;
        let run = RUN_SPEED * mark.bursts_ms.saturating_sub(self.now_ms) as f32 / 1000.0;
        let shares_it = |it: &UnitSnapshot| {
            let reach = mark.radius + if it.role == Some(Role::Tank) { 0.0 } else { run };
            it.owner.is_none()
                && it.contact.group == bearer.contact.group
                && it.at().distance(bearer.at()) <= reach
        };
        let sharers = || self.allies().filter(|it| shares_it(it)).count().max(1);
        shares_it(unit).then(|| mark.damage / sharers() as f32)
    }

    pub(super) fn heals_on_the_way(&self, unit: &UnitSnapshot) -> f32 {
        let called: f32 = self.callouts_on(unit).map(|it| it.healing).sum();
        unit.mending + called / unit.max_health
    }

    pub(in crate::bots) fn health_healed(&self, unit: &UnitSnapshot) -> f32 {
        (unit.health + self.heals_on_the_way(unit)).min(1.0)
    }

    /// The allies that a spell cast on `target` lands on.
    pub(in crate::bots) fn allies_hit<'a>(
        &'a self,
        spell: &Spell,
        target: &'a UnitSnapshot,
    ) -> impl Iterator<Item = &'a UnitSnapshot> + use<'a> {
        let (alone, allies, radius) = match spell.area {
            Some(area) => (None, self.allies, area.radius),
            None => (Some(target), &[][..], 0.0),
        };
        let in_area = allies.iter().filter(move |it| it.at().distance(target.at()) <= radius);
        alone.into_iter().chain(in_area.copied())
    }

    pub(super) fn heal_use(&self, spell: &Spell, target: &UnitSnapshot) -> f32 {
        let (points, seconds) =
            (spell.healing_within(f32::INFINITY), spell.cast_ms as f32 / 1000.0);
        let used = |ally: &UnitSnapshot| {
            let still_to_lose = self.attacks_within(seconds, ally)
                + self.stacks_until(self.now_ms + spell.cast_ms, ally);
            let room = 1.0 - ally.health - self.heals_on_the_way(ally) + still_to_lose;
            (room * ally.max_health / points.max(1.0)).clamp(0.0, 1.0)
        };
        self.allies_hit(spell, target).map(used).sum()
    }

    pub(super) fn heal_waste(&self, spell: &Spell, target: &UnitSnapshot) -> f32 {
        let patients = self.allies_hit(spell, target).count().max(1);
        1.0 - self.heal_use(spell, target) / patients as f32
    }
}
