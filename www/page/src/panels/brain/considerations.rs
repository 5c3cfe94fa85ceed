//! A list of considerations. One curve is large, and the others are a line each.

use arbiter_arena::bots::{Input, InputDescription, SpotInput, SpotInputKind};
use arbiter_arena::scoring::{Consideration, ResponseCurve};
use arena_workspace::words;
use leptos::prelude::*;

use super::curve::{Readings, thumbnail};
use super::inputs::{Menus, kind_name, spot_inputs};
use crate::app::signals::CurveId;
use crate::widgets::hint;
use crate::widgets::lens::{Lens, entry};

/// What the list needs to know of one sort of input.
struct InputKind<I> {
    all: Vec<I>,
    name: fn(&I) -> String,
    describe: fn(&I) -> InputDescription,
    /// The controls for an input's argument.
    argument: fn(&Menus, &Lens<I>) -> AnyView,
    adder: &'static str,
}

impl Menus {
    /// `first` is the place of the list's first curve among all of the ability's.
    pub fn considerations(
        &self,
        all: &Lens<Vec<Consideration<Input>>>,
        first: usize,
        readings: Readings,
    ) -> AnyView {
        let kind = self.inputs(self.names.inputs(), "+ Add a consideration");
        self.list(all, &kind, move |index| CurveId::Ability(first + index), readings)
    }

    pub fn rule_considerations(
        &self,
        all: &Lens<Vec<Consideration<Input>>>,
        readings: Readings,
    ) -> AnyView {
        self.list(
            all,
            &self.inputs(self.names.inputs(), "+ Score the rule by…"),
            CurveId::Rule,
            readings,
        )
    }

    fn inputs(&self, all: Vec<Input>, adder: &'static str) -> InputKind<Input> {
        InputKind {
            all,
            name: kind_name,
            describe: Input::describe,
            argument: Self::argument,
            adder,
        }
    }

    pub fn target_considerations(&self, all: &Lens<Vec<Consideration<Input>>>) -> AnyView {
        let of_target = self.names.inputs().into_iter().filter(Input::is_of_target);
        let kind = self.inputs(of_target.collect(), "+ Choose among them by…");
        self.list(all, &kind, CurveId::Target, Readings::default())
    }

    pub fn spot_considerations(&self, all: &Lens<Vec<Consideration<SpotInput>>>) -> AnyView {
        let kind = InputKind {
            all: spot_inputs(),
            name: |it| words::spaced(SpotInputKind::from(it)),
            describe: |it| SpotInputKind::from(it).describe(),
            argument: |menus, input| {
                input
                    .try_part(SpotInput::place_mut)
                    .map(|it| menus.place("Unit or place", &it))
                    .into_any()
            },
            adder: "+ Weigh spots by…",
        };
        self.list(all, &kind, CurveId::Spot, Readings::default())
    }

    fn list<I: Clone + 'static>(
        &self,
        all: &Lens<Vec<Consideration<I>>>,
        kind: &InputKind<I>,
        id: impl Fn(usize) -> CurveId,
        readings: Readings,
    ) -> AnyView {
        let open = self.app.curve.open;
        let row = |(index, it): (usize, Lens<Consideration<I>>)| {
            let (input, name, id) =
                ((kind.describe)(&it.value.input), (kind.name)(&it.value.input), id(index));
            let is_open = open.get() == id;
            let opener = (!is_open).then(|| {
                view! {
                    <button
                        class="opener"
                        aria-label=format!("Open the curve of {name}")
                        on:click=move |_| open.set(id)
                    >
                        {thumbnail(&it.value.curve, &input)}
                    </button>
                }
            });
            let editor = is_open.then(|| {
                [self.curve(&it.part(|it| &mut it.curve), &input, readings), hint(input.help)]
            });
            // Another input has another unit, in which the old curve would mean nothing.
            let change = |input: &I| {
                let fresh = flat(input, kind);
                entry((kind.name)(input), move |it: &mut Consideration<I>| it.clone_from(&fresh))
            };
            view! {
                <li>
                    <p class="words">
                        {it
                            .menu(
                                "Considered input",
                                name.clone(),
                                kind.all.iter().map(change).collect(),
                            )} {(kind.argument)(self, &it.part(|it| &mut it.input))}{opener}
                        {all.remover(index, &format!("the consideration of {name}"))}
                    </p>
                    {editor}
                </li>
            }
        };
        let add = |input: &I| {
            let (fresh, id) = (flat(input, kind), id(all.value.len()));
            entry((kind.name)(input), move |all: &mut Vec<_>| {
                all.push(fresh.clone());
                open.set(id);
            })
        };
        let adder = all.menu(
            kind.adder.trim_matches(['+', ' ', '…']),
            kind.adder.into(),
            kind.all.iter().map(add).collect(),
        );
        view! {
            <ul class="considered">{all.items().map(row).collect_view()}</ul>
            <span class="adder">{adder}</span>
        }
        .into_any()
    }
}

/// A consideration that changes nothing until its curve is bent.
fn flat<I: Clone>(input: &I, kind: &InputKind<I>) -> Consideration<I> {
    let [least, most] = (kind.describe)(input).range;
    let end = if most > 10.0 { most / 4.0 } else { most };
    let points =
        [0.2, 0.8].map(|share| [((least + (end - least) * share) * 10.0).round() / 10.0, 1.0]);
    Consideration::new(input.clone(), ResponseCurve::through(&points).expect("they are in order"))
}
