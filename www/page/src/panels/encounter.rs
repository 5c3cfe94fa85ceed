//! The editor for an enemy's mechanics and phases.

use arbiter_arena::scenario::{EnemySpec, InputError};
use arbiter_arena::scoring::Category;
use arbiter_arena::world::fields::DisplayUnit;
use arbiter_arena::world::{
    EnemyKind, Mechanic, MechanicKind, MechanicParam, MechanicTarget, Phase, ShapeKind,
};
use arena_workspace::words::sentence_case;
use arena_workspace::{Command, words};
use leptos::prelude::*;
use strum::VariantArray;

use super::form::EntityForm;
use crate::widgets::fields::FormField;
use crate::widgets::lens::Lens;
use crate::widgets::{button, checkbox, choice, field, hint, options, term_choice};

pub fn encounter(form: EntityForm<EnemySpec>) -> AnyView {
    // A row is built again only when its kind changes, so that it stays open while it is edited.
    let kinds = move || {
        form.spec.read().mechanics().iter().map(|it| it.does).enumerate().collect::<Vec<_>>()
    };
    let phase_count = Memo::new(move |_| form.spec.read().phases.len());
    let add_mechanic = move |kind: String| {
        if let Ok(does) = kind.parse() {
            let id = fresh_id(form, "mechanics");
            change_mechanics(form, |all| all.push(Mechanic { id, does, ..Mechanic::default() }));
        }
    };
    let new_kinds =
        [(String::new(), "Choose…".into())].into_iter().chain(options(MechanicKind::VARIANTS));
    let adder = field("Add a mechanic", choice(new_kinds.collect(), String::new, add_mechanic));
    let add_phase = move || {
        let id = fresh_id(form, "phases");
        change_lists(form, |enemy| {
            let below = (enemy.phases.iter().rev().find_map(|it| it.below).unwrap_or(1.0) * 50.0)
                .round()
                / 100.0;
            enemy.phases.push(Phase { id, below: Some(below), ..Phase::default() });
        });
    };
    view! {
        <div class="section-head">
            <h3>"Mechanics"</h3>
        </div>
        <For
            each=kinds
            key=|&(index, kind)| (index, kind as u8)
            children=move |(index, kind)| mechanic(form, index, kind, phase_count)
        />
        {adder}
        <div class="section-head">
            <h3>"Phases"</h3>
        </div>
        {hint(
            "The fight begins in phase 1. A later phase can set the base weights of the bots in it.",
        )}
        <For
            each=move || 0..phase_count.get()
            key=|&index| index
            children=move |index| phase(form, index)
        />
        <div class="actions">{button("Add a phase", "button", add_phase)}</div>
    }
    .into_any()
}

fn fresh_id(form: EntityForm<EnemySpec>, list: &str) -> Option<u32> {
    Some(form.app.runs.with_run(|run| {
        run.scenario().document().fresh_entry_id(&form.spec.read_untracked().name, list)
    }))
}

fn change_lists(form: EntityForm<EnemySpec>, change: impl FnOnce(&mut EnemySpec)) {
    form.amend(|enemy| {
        enemy.spell_out_ids();
        change(enemy);
    });
}

fn change_mechanics(form: EntityForm<EnemySpec>, change: impl FnOnce(&mut Vec<Mechanic>)) {
    change_lists(form, |enemy| change(enemy.mechanics.get_or_insert_default()));
}

fn change_mechanic(form: EntityForm<EnemySpec>, index: usize, change: &dyn Fn(&mut Mechanic)) {
    change_mechanics(form, |all| {
        if let Some(mechanic) = all.get_mut(index) {
            change(mechanic);
        }
    });
}

fn mechanic(
    form: EntityForm<EnemySpec>,
    index: usize,
    kind: MechanicKind,
    phase_count: Memo<usize>,
) -> AnyView {
    let own =
        Memo::new(move |_| form.spec.read().mechanics().get(index).cloned().unwrap_or_default());
    let change = move |change: &dyn Fn(&mut Mechanic)| change_mechanic(form, index, change);
    let param = move |(param, _): (MechanicParam, f64)| {
        let set = move |number| change(&|own| own.params.extend([(param, number)]));
        let control = FormField::described(form.app, param.info())
            .number(move || own.read().param(param), set);
        let is_unused = move || match (param, own.read().shape.unwrap_or_default()) {
            (MechanicParam::Angle, shape) => shape != ShapeKind::Cone,
            (MechanicParam::Width, shape) => !matches!(shape, ShapeKind::Line | ShapeKind::Ring),
            _ => false,
        };
        view! { <div hidden=is_unused>{control}</div> }
    };
    let shape = (kind == MechanicKind::Hazard).then(|| {
        let current = move || own.read().shape.unwrap_or_default();
        let set = move |it| change(&|own| own.shape = Some(it));
        FormField::of::<Mechanic>(form.app, "shape").around(term_choice(
            ShapeKind::VARIANTS,
            current,
            set,
        ))
    });
    let adds = (kind == MechanicKind::Adds).then(|| {
        let current = move || own.read().kind.unwrap_or_default();
        let set = move |it| change(&|own| own.kind = Some(it));
        FormField::of::<Mechanic>(form.app, "kind").around(term_choice(
            EnemyKind::VARIANTS,
            current,
            set,
        ))
    });
    let victims: Vec<_> = MechanicTarget::VARIANTS
        .iter()
        .copied()
        .filter(|&on| Mechanic { does: kind, on: Some(on), ..Mechanic::default() }.victim() == on)
        .collect();
    let victim = (victims.len() > 1).then(|| {
        let set = move |it| change(&|own| own.on = Some(it));
        FormField::of::<Mechanic>(form.app, "on").around(term_choice(
            &victims,
            move || own.read().victim(),
            set,
        ))
    });
    let places = (kind == MechanicKind::Hazard).then(|| places(form, index, own));
    let phases = move || {
        let last = phase_count.get() as u8 + 1;
        let in_phase = move |number: u8| {
            let set = move |is_on| {
                let is_ticked =
                    |&it: &u8| if it == number { is_on } else { own.read().is_used_in(it) };
                let mut ticked: Vec<u8> = (1..=last).filter(is_ticked).collect();
                if ticked.is_empty() {
                    let cause = "a mechanic needs a phase; to be rid of it, press Remove mechanic";
                    return form.app.send(Command::Refuse(InputError::new("phases", cause)));
                }
                // An empty list means every phase, also one that is added later.
                if ticked.len() == usize::from(last) {
                    ticked.clear();
                }
                change(&|own| own.phases.clone_from(&ticked));
            };
            field(
                format!("In phase {number}"),
                checkbox(move || own.read().is_used_in(number), set),
            )
        };
        (1..=last).filter(|_| last > 1).map(in_phase).collect_view()
    };
    let rename = move |name: String| {
        let name = Some(name.trim().to_owned()).filter(|it| !it.is_empty());
        change(&|own| {
            *own = form.app.runs.with_document(|it| it.renamed_mechanic(own, name.clone()))
        });
    };
    let remove = move || {
        change_mechanics(form, |all| {
            if index < all.len() {
                all.remove(index);
            }
        });
    };
    view! {
        <details class="entry">
            <summary>
                {move || words::capitalised(&own.read().title())}<small>{kind.to_string()}</small>
            </summary>
            {FormField::of::<Mechanic>(form.app, "name").text(move || own.read().title(), rename)}
            {shape}
            {adds}
            {victim}
            {places}
            {kind.params().map(param).collect_view()}
            {phases}
            <div class="actions">{button("Remove mechanic", "button danger", remove)}</div>
        </details>
    }
    .into_any()
}

/// The places at which a hazard appears in turn.
fn places(form: EntityForm<EnemySpec>, index: usize, own: Memo<Mechanic>) -> AnyView {
    let list = move || {
        let all = Lens::new(own.read().places.clone(), move |change| {
            change_mechanic(form, index, &|mechanic| change(&mut mechanic.places));
        });
        let row = |(at, place): (usize, Lens<[f64; 2]>)| {
            let axis = |name| FormField::new(form.app, format!("Place {}, {name}", at + 1));
            let [x, y] = [
                place.part(|it| &mut it[0]).inline_number(axis("x"), ""),
                place.part(|it| &mut it[1]).inline_number(axis("y"), ""),
            ];
            view! {
                <p class="words">
                    {format!("Place {} ", at + 1)}{x}{y}
                    {all.remover(at, &format!("place {}", at + 1))}
                </p>
            }
        };
        let rows = untrack(|| all.items().map(row).collect_view());
        view! {
            {rows}
            {all.button("+ Add a fixed place", "link", |it| it.push([0.0; 2]))}
        }
    };
    view! {
        {list}
        {hint("With fixed places it appears at each in turn, and is aimed at nobody.")}
    }
    .into_any()
}

fn phase(form: EntityForm<EnemySpec>, index: usize) -> AnyView {
    let own = Memo::new(move |_| form.spec.read().phases.get(index).cloned());
    let change = move |change: &dyn Fn(&mut Phase)| {
        change_lists(form, |enemy| {
            if let Some(phase) = enemy.phases.get_mut(index) {
                change(phase);
            }
        });
    };
    let below = move || own.get()?.below;
    let after_ms = move || own.get()?.after_ms;
    // It stays between its neighbours, or the phases would change their numbers.
    let set_below = move |share: Option<f64>| {
        let all: Vec<_> = form.spec.read().phases.iter().map(|it| it.below).collect();
        let least = all.iter().skip(index + 1).flatten().next().unwrap_or(&0.0);
        let range = *least..=*all.iter().take(index).flatten().next_back().unwrap_or(&1.0);
        match share.filter(|it| !range.contains(it)) {
            None => change(&|own| own.below = share),
            Some(share) => {
                form.app.send(Command::Refuse(InputError::out_of_range("below", share, range)))
            }
        }
    };
    let start = move || {
        let by_health = below().map(|it| format!("{}% health", DisplayUnit::Percent.show(it)));
        let starts = [by_health, after_ms().map(|it| format!("{} s", words::in_seconds(it)))];
        format!("from {}", starts.into_iter().flatten().collect::<Vec<_>>().join(" or "))
    };
    let weight = move |&category: &Category| {
        let set = move |weight: Option<f64>| {
            change(&|own| {
                own.weights.remove(&category);
                own.weights.extend(weight.map(|weight| (category, weight)));
            });
        };
        let label = format!("{} weight", sentence_case(category));
        FormField::new(form.app, label)
            .number(move || own.get()?.weights.get(&category).copied(), set)
    };
    let remove = move || {
        change_lists(form, |enemy| {
            if index >= enemy.phases.len() {
                return;
            }
            enemy.phases.remove(index);
            // Its mechanics go to the phase before it, and later phases move up.
            let removed = index as u8 + 2;
            for mechanic in enemy.mechanics.iter_mut().flatten() {
                mechanic.phases.iter_mut().for_each(|it| *it -= u8::from(*it >= removed));
                mechanic.phases.dedup();
            }
        });
    };
    view! {
        <details class="entry">
            <summary>{format!("Phase {}", index + 2)}<small>{start}</small></summary>
            {FormField::of::<Phase>(form.app, "below").number(below, set_below)}
            {FormField::of::<Phase>(form.app, "after_ms")
                .number(after_ms, move |it| change(&|own| own.after_ms = it))}
            {FormField::of::<Phase>(form.app, "burn")
                .around(
                    checkbox(
                        move || own.get().is_some_and(|it| it.burn),
                        move |it| change(&|own| own.burn = it),
                    ),
                )}
            {Category::VARIANTS.iter().map(weight).collect_view()}
            <div class="actions">{button("Remove phase", "button danger", remove)}</div>
        </details>
    }
    .into_any()
}
