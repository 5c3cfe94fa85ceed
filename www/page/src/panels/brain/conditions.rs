//! Conditions, as the clauses of a sentence.

use arbiter_arena::bots::{Condition, Input, Place, Relation};
use arbiter_arena::world::TimeWindow;
use arena_workspace::words;
use leptos::prelude::*;

use super::inputs::{Menus, Names, kind_name};
use crate::widgets::fields::FormField;
use crate::widgets::lens::{Lens, MenuEntry, entry};

/// What a condition's menu says of it. Its arguments follow in controls of their own.
fn opening(condition: &Condition) -> String {
    match condition {
        Condition::EnemyCasts(_) => "an enemy casts".into(),
        Condition::HasMark(_) => "it is marked with".into(),
        Condition::HasAura(_) => "it has the effect".into(),
        Condition::TargetOf(_) => "it is the target of".into(),
        Condition::During(_) => "the fight's clock is".into(),
        Condition::EnemyWithin(_) => "an enemy is within".into(),
        Condition::AttackerWithin(_) => "its attacker is within".into(),
        _ if has_threshold(condition) => "the value of".into(),
        other => words::clause(other),
    }
}

/// Whether it sees an enemy is said in words, and not as a number.
fn has_threshold(condition: &Condition) -> bool {
    matches!(condition, Condition::Below { input, .. } | Condition::Above { input, .. } if *input != Input::SeesEnemy)
}

/// The words that a list of conditions begins with.
#[derive(Clone, Copy)]
pub struct Joints {
    empty: &'static str,
    yes: &'static str,
    no: &'static str,
    adder: &'static str,
}

pub const WHEN: Joints =
    Joints { empty: "At all times", yes: "When", no: "Unless", adder: "Add a condition" };
pub const UNTIL: Joints =
    Joints { empty: "+ Stay on until…", yes: "Until", no: "As long as", adder: "Stay on until" };

/// One of each kind that the scenario has the names for.
fn examples(names: &Names) -> Vec<Condition> {
    let named = [
        names.casts.first().cloned().map(Condition::EnemyCasts),
        names.marks.first().cloned().map(Condition::HasMark),
        names.auras.first().cloned().map(Condition::HasAura),
    ];
    let others = [
        Condition::Above { input: Input::SeesEnemy, above: 0.5 },
        Condition::TargetOf(Place::Relation(if names.relevance.has_relation(Relation::Boss) {
            Relation::Boss
        } else {
            Relation::Target
        })),
        Condition::During(TimeWindow { from_ms: 0, to_ms: 5000, every_ms: Some(20_000) }),
        Condition::Below { input: Input::Health, below: 0.3 },
        Condition::EnemyWithin(10.0),
        Condition::AttackerWithin(10.0),
        Condition::InCombat,
        Condition::BetweenFights,
        Condition::DrawingAttacks,
        Condition::NoTank,
        Condition::TargetIsLoose,
        Condition::HasProc,
    ];
    named.into_iter().flatten().chain(others).collect()
}

impl Menus {
    /// "When … and …", with a menu that adds one more.
    pub fn conditions(&self, all: &Lens<Vec<Condition>>) -> AnyView {
        self.conditions_with(all, WHEN, &[])
    }

    /// The same, with `more` first in its menus.
    pub fn conditions_with(
        &self,
        all: &Lens<Vec<Condition>>,
        joints: Joints,
        more: &[Condition],
    ) -> AnyView {
        let mut offered = more.to_vec();
        offered.extend(
            examples(&self.names)
                .into_iter()
                .filter(|it| more.iter().all(|own| opening(own) != opening(it))),
        );
        offered.retain(|it| self.names.relevance.has_condition(it));
        let clause = |(index, condition): (usize, Lens<Condition>)| {
            let (yes, no) =
                if index == 0 { (joints.yes, joints.no) } else { ("and", "and not when") };
            let inner = condition
                .try_part(|it| if let Condition::Not(it) = it { Some(&mut **it) } else { None });
            let negate = |it: &mut Condition| *it = Condition::Not(Box::new(it.clone()));
            let affirm = |it: &mut Condition| *it = it.parts().first().unwrap_or(it).clone();
            let joint = match inner {
                Some(_) => condition.menu("When or unless", no.into(), vec![entry(yes, affirm)]),
                None => condition.menu("When or unless", yes.into(), vec![entry(no, negate)]),
            };
            view! {
                <span class="clause">
                    {joint}{self.clause(&inner.unwrap_or(condition), &offered)}
                    {all.remover(index, "the condition")}
                </span>
            }
        };
        let add = |it: Condition| entry(opening(&it), move |all: &mut Vec<_>| all.push(it.clone()));
        let shown = if all.value.is_empty() { joints.empty } else { "and…" };
        let adder =
            all.menu(joints.adder, shown.into(), offered.iter().cloned().map(add).collect());
        view! {
            <p class="words">
                {all.items().map(clause).collect_view()}<span class="adder">{adder}</span>
            </p>
        }
        .into_any()
    }

    fn clause(&self, condition: &Lens<Condition>, offered: &[Condition]) -> AnyView {
        use Condition::*;
        let among = match condition.value {
            EnemyCasts(_) => &self.names.casts,
            HasMark(_) => &self.names.marks,
            _ => &self.names.auras,
        };
        let spell = condition.try_part(|it| {
            if let EnemyCasts(it) | HasMark(it) | HasAura(it) = it { Some(it) } else { None }
        });
        let unit = condition.try_part(|it| if let TargetOf(it) = it { Some(it) } else { None });
        let yards = condition.try_part(|it| {
            if let EnemyWithin(it) | AttackerWithin(it) = it { Some(it) } else { None }
        });
        let window = condition.try_part(|it| if let During(it) = it { Some(it) } else { None });
        let parts = [
            Some(condition.pick("Condition", offered.iter().cloned(), opening)),
            spell.map(|it| self.spell("Spell", &it, among)),
            unit.map(|it| self.place("Unit", &it)),
            yards.map(|it| it.inline_number(self.field("Within, yd"), "yd")),
            window.map(|it| self.window(&it)),
            self.threshold(condition),
        ];
        parts.into_any()
    }

    fn window(&self, window: &Lens<TimeWindow>) -> AnyView {
        let field = |key| FormField::of::<TimeWindow>(self.app, key);
        let whole = window.clone();
        let start = Lens::new(window.value.from_ms, move |change| {
            whole.amend(|it| {
                let mut from_ms = it.from_ms;
                change(&mut from_ms);
                it.start_at(from_ms);
            })
        });
        view! {
            "from "
            {start.inline_number(field("from_ms"), "")}
            "to "
            {window.part(|it| &mut it.to_ms).inline_number(field("to_ms"), "s,")}
            "again every "
            {window.part(|it| &mut it.every_ms).inline_number(field("every_ms"), "s")}
        }
        .into_any()
    }

    fn threshold(&self, condition: &Lens<Condition>) -> Option<AnyView> {
        use Condition::{Above, Below};
        if !has_threshold(&condition.value) {
            return None;
        }
        let input = condition.try_part(|it| {
            if let Below { input, .. } | Above { input, .. } = it { Some(input) } else { None }
        })?;
        let limit = condition.try_part(|it| {
            if let Below { below: it, .. } | Above { above: it, .. } = it { Some(it) } else { None }
        })?;
        let flip = |it: &mut Condition| match it.clone() {
            Below { input, below } => *it = Above { input, above: below },
            Above { input, above } => *it = Below { input, below: above },
            _ => {}
        };
        let (own, other) = if matches!(condition.value, Below { .. }) {
            ("is under", "is over")
        } else {
            ("is over", "is under")
        };
        let sides: Vec<MenuEntry<Condition>> = vec![entry(other, flip)];
        let parts = [
            input.pick("Input", self.names.inputs(), kind_name),
            self.argument(&input),
            condition.menu("Under or over", own.into(), sides),
            self.amount("Threshold", input.value.describe().unit, &limit),
        ];
        Some(parts.into_any())
    }
}
