//! The watched bot's abilities: a list with their scores, and one of them open.

use std::rc::Rc;

use arbiter_arena::analysis::Inspected;
use arbiter_arena::bots::{AbilitySpec, AbilityTier, EvaluatorSpec, KitSpec, Probed};
use arbiter_arena::scoring::Category;
use arbiter_arena::world::Slot;
use arena_workspace::commands::{BrainChange, ViewCommand};
use arena_workspace::{Workspace, words};
use leptos::prelude::*;
use strum::VariantArray;

use super::class::{body_form, own_class_controls, ways_to_own_class};
use super::curve::Readings;
use super::histogram::readings;
use super::inputs::{Menus, Names};
use crate::app::App;
use crate::app::signals::CurveId;
use crate::widgets::lens::{Lens, entry};
use crate::widgets::terms::explained;
use crate::widgets::{button, hint, meter};

/// A bar of this many points fills its row.
const FULL_BAR: f32 = 400.0;

/// The watched bot's kit, as its brain has it.
#[derive(Clone, PartialEq)]
struct WatchedKit {
    spec: KitSpec,
    /// By slot: whether the brain has changed the ability.
    is_changed: Vec<bool>,
    /// Its class is the scenario's own, and may be changed.
    is_own: bool,
}

fn kit(workspace: &Workspace) -> Option<WatchedKit> {
    let (bot, brain) = (workspace.runs.watched_spec()?, workspace.runs.watched_brain());
    let change_to = |ability: &AbilitySpec| brain?.1.abilities.get(&ability.spell.id().text);
    let mut spec = workspace.runs.document().kit_of(&bot)?.clone();
    let is_changed = spec.abilities.iter().map(|ability| change_to(ability).is_some()).collect();
    spec.abilities =
        spec.abilities.iter().map(|ability| ability.overridden(change_to(ability))).collect();
    Some(WatchedKit { spec, is_changed, is_own: workspace.may_change_class_of(&bot) })
}

/// As it is at this instant, which may be later than its controls were built.
fn ability_in(app: App, slot: usize) -> Option<AbilitySpec> {
    app.read(kit)?.spec.abilities.into_iter().nth(slot)
}

fn change_ability(app: App, slot: usize, change: &dyn Fn(&mut AbilitySpec)) {
    let Some(before) = ability_in(app, slot).map(Box::new) else { return };
    let mut after = before.clone();
    change(&mut after);
    app.change_brain(BrainChange::ChangeAbility { before, after });
}

fn change_kit(app: App, change: &dyn Fn(&mut KitSpec)) {
    let Some(before) = app.read(kit).map(|it| Box::new(it.spec)) else { return };
    let mut after = before.clone();
    change(&mut after);
    app.change_brain(BrainChange::ChangeKit { before, after });
}

pub fn abilities(app: App) -> AnyView {
    let (kit, names) = (app.derive(kit), Names::follow(app));
    let chosen = app.derive(|workspace| workspace.selected.ability);
    let count = Memo::new(move |_| kit.read().as_ref().map_or(0, |it| it.spec.abilities.len()));
    // Every kit begins with resting, which has little to teach.
    let first = move || {
        kit.read().as_ref()?.spec.abilities.iter().position(|it| it.tier < AbilityTier::Buff)
    };
    let slot = Memo::new(move |_| {
        chosen.get().or_else(first).unwrap_or(0).min(count.get().saturating_sub(1))
    });
    let subject = Memo::new(move |_| {
        let (CurveId::Ability(index), kit) = (app.curve.open.get(), kit.read()) else {
            return None;
        };
        let ability = kit.as_ref()?.spec.abilities.get(slot.get())?;
        let mut all =
            ability.consider.iter().chain(ability.score.values().flat_map(|it| &it.consider));
        Some((Probed::Ability(Slot(slot.get() as u8)), all.nth(index)?.input.clone()))
    });
    let (readings, scores) = (readings(app, subject), app.runs.derive_from_decision(scores));
    let row = move |index: usize| {
        let name =
            move || Some(kit.read().as_ref()?.spec.abilities.get(index)?.spell.name.text.clone());
        let is_changed =
            move || kit.read().as_ref().is_some_and(|it| it.is_changed.get(index) == Some(&true));
        let score = Memo::new(move |_| scores.read().get(index).cloned());
        let open = move |_| {
            app.send(ViewCommand::SelectAbility(index));
            app.curve.open.set(CurveId::default());
        };
        view! {
            <li>
                <button
                    aria-pressed=move || (slot.get() == index).to_string()
                    class:edited=is_changed
                    on:click=open
                >
                    <span>{name}</span>
                    {move || {
                        score
                            .get()
                            .map(|it| match it {
                                Ok(total) => {
                                    view! {
                                        <b>{format!("{total:.0}")}</b>
                                        {meter(total / FULL_BAR)}
                                    }
                                        .into_any()
                                }
                                Err(why) => {
                                    view! { <small title=why.clone()>{why.clone()}</small> }
                                        .into_any()
                                }
                            })
                    }}
                </button>
            </li>
        }
    };
    let detail = move || {
        let (kit, slot) = (kit.get()?, slot.get());
        let ability = Lens::new(kit.spec.abilities.get(slot)?.clone(), move |change| {
            change_ability(app, slot, change)
        });
        Some(Menus { app, names: Rc::new(names.get()) }.ability(&ability, &kit, slot, readings))
    };
    let title = move || {
        kit.read().as_ref().map(|it| {
            format!("{} · {}", if it.is_own { "Class" } else { "Abilities" }, it.spec.title)
        })
    };
    let is_own = Memo::new(move |_| kit.read().as_ref().is_some_and(|it| it.is_own));
    view! {
        <div class="section-head">
            <h3>{title}</h3>
        </div>
        {move || {
            let (kit, is_own) = (kit.get()?.spec, is_own.get());
            Some(
                match is_own {
                    true => body_form(app, &Lens::new(kit, move |change| change_kit(app, change))),
                    false => untrack(|| ways_to_own_class(app)),
                },
            )
        }}
        <div class="abilities">
            <div>
                <ul aria-label="Abilities">
                    <For each=move || 0..count.get() key=|&index| index children=row />
                </ul>
                {move || is_own.get().then(|| untrack(|| own_class_controls(app)))}
            </div>
            <section class="ability" aria-label="Ability">
                {detail}
            </section>
        </div>
    }
    .into_any()
}

/// By slot: the ability's best score, or why it has none.
fn scores(watched: &Inspected<'_>) -> Vec<Result<f32, String>> {
    let Some((_, scorer)) = watched.thought.scoring.filter(|_| watched.is_thinking()) else {
        return Vec::new();
    };
    let of = |((slot, _), tactic)| {
        let outcomes = || {
            watched.thought.appraisals.iter().filter(move |it| it.slot == slot).map(|it| it.outcome)
        };
        let best = outcomes().flatten().map(|(_, values)| scorer.total(&values)).reduce(f32::max);
        best.ok_or_else(|| {
            outcomes()
                .find_map(Result::err)
                .map(|why| words::ineligible(why, tactic))
                .unwrap_or_default()
        })
    };
    watched.unit.spells().zip(&watched.kit().tactics).map(of).collect()
}

impl Menus {
    fn ability(
        &self,
        ability: &Lens<AbilitySpec>,
        kit: &WatchedKit,
        slot: usize,
        readings: Readings,
    ) -> AnyView {
        let (app, spell) = (self.app, &ability.value.spell);
        let name = spell.name.text.clone();
        let send = move |change: fn(String) -> BrainChange| {
            if let Some(ability) = ability_in(app, slot) {
                app.change_brain(change(ability.spell.id().text.clone()));
            }
        };
        let reset = kit.is_changed[slot]
            .then(|| button("↺ Reset it", "changed", move || send(BrainChange::ResetAbility)));
        let remove = button("Remove the ability", "link", move || send(BrainChange::RemoveAbility));
        let only: Vec<_> = ability.value.when.iter().map(words::clause).collect();
        let only = (!only.is_empty())
            .then(|| hint(format!("It is possible only when {}.", only.join(" and "))));
        let tiers = ability.part(|it| &mut it.tier).pick(
            "Tier",
            AbilityTier::VARIANTS.iter().copied(),
            AbilityTier::to_string,
        );
        view! {
            <p>
                <b>{name}</b>
                " "
                <small>{explained(&words::ability(spell, &kit.spec.body))}</small>
            </p>
            {only}
            {kit.is_own.then(|| self.spell_form(&ability.part(|it| &mut it.spell), remove))}
            // Here it moves nothing as it appears, which may be in the middle of a drag.
            <div class="considers">
                <h3>"It considers"</h3>
                {reset}
            </div>
            {ability
                .value
                .consider
                .is_empty()
                .then(|| hint(
                    "Nothing, so it is always wanted as much. A consideration turns one input \
                     into a number from 0 to 1, which multiplies the score.",
                ))}
            {self.considerations(&ability.part(|it| &mut it.consider), 0, readings)}
            <h3>"It serves"</h3>
            {self.categories(ability, readings)}
            <details>
                <summary>"In the ordered list"</summary>
                {hint("These count only with the scoring mode “ordered”.")}
                <p class="words">"Its tier is "{tiers}</p>
                {self.conditions(&ability.part(|it| &mut it.list_when))}
            </details>
        }
        .into_any()
    }

    fn categories(&self, ability: &Lens<AbilitySpec>, readings: Readings) -> AnyView {
        let (score, mut first) = (ability.part(|it| &mut it.score), ability.value.consider.len());
        let row = |&category: &Category| {
            let (own, name) =
                (score.try_part(move |it| it.get_mut(&category))?, words::sentence_case(category));
            let figure = |what, part| {
                own.part(part).inline_number(self.field(&format!("{name}, {what}")), "")
            };
            let curves = (!own.value.consider.is_empty())
                .then(|| self.considerations(&own.part(|it| &mut it.consider), first, readings));
            first += own.value.consider.len();
            let remove = score.clone();
            Some(view! {
                <li class=category.to_string()>
                    <p class="words">
                        <b>{explained(&name)}</b>
                        {figure("fixed value", |it: &mut EvaluatorSpec| &mut it.base)}
                        "+ "
                        {figure("share of the formula", |it| &mut it.scale)}
                        {explained("× formula")}
                        <button
                            class="cross"
                            aria-label=format!("Remove {name}")
                            on:click=move |_| {
                                remove.amend(|all| all.retain(|own, _| *own != category))
                            }
                        >
                            "×"
                        </button>
                    </p>
                    {curves}
                </li>
            })
        };
        let rows = Category::VARIANTS.iter().filter_map(row).collect_view();
        let missing = Category::VARIANTS.iter().filter(|it| !score.value.contains_key(it));
        let add = |&category: &Category| {
            entry(words::sentence_case(category), move |it: &mut AbilitySpec| {
                it.score.insert(category, EvaluatorSpec { base: 0.5, ..EvaluatorSpec::default() });
            })
        };
        let adder =
            ability.menu("Add a category", "+ Add a category".into(), missing.map(add).collect());
        view! {
            <ul class="served">{rows}</ul>
            <span class="adder">{adder}</span>
        }
        .into_any()
    }
}
