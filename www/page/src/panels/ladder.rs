//! The priority ladder. Drag a row, or type its number; there, Page Up and Page Down move it too.

use arbiter_arena::bots::{CallOrder, MovementMode};
use arbiter_arena::movement::{Mapping, NamedPriority, SourceId};
use arbiter_arena::scenario::{Facet, FacetPart, Setting};
use arbiter_arena::teaching::PageControl;
use arena_workspace::commands::SettingsCommand;
use arena_workspace::commands::settings::PriorityScope;
use arena_workspace::state::layout::Toggle;
use arena_workspace::{Command, words};
use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::brain::rules::{add_rule, change_rule};
use super::rungs;
use super::rungs::Rung;
use super::settings::labelled_setting;
use crate::app::App;
use crate::browser::input::flicks::prevent_fling;
use crate::widgets::fields::FormField;
use crate::widgets::terms::explained;
use crate::widgets::{button, checkbox, field, flip, icon, meter, segments};

/// A dropped row lands this far below the one above it, if there is room.
const GAP: u8 = 5;

/// A row that is being dragged. Distances are in pixels.
#[derive(Clone, Copy, PartialEq)]
struct Lift {
    row: usize,
    start_y: f64,
    travel: f64,
    row_height: f64,
}

#[derive(Clone, Copy)]
struct LadderData {
    app: App,
    rungs: Memo<Vec<Rung>>,
    scope: RwSignal<PriorityScope>,
    lift: RwSignal<Option<Lift>>,
}

pub fn ladder(app: App) -> AnyView {
    let shows_all = RwSignal::new(false);
    let (is_unfolded, is_hovered) =
        (move || app.layout.is_on(Toggle::QuietSources), RwSignal::new(false));
    let relevance = app.runs.relevance();
    let all = app.runs.derive_from_decision(move |watched| {
        rungs::rungs(watched, &relevance.read(), shows_all.get())
    });
    let rungs = Memo::new(move |last: Option<&Vec<Rung>>| {
        // Under the pointer no row comes or goes, or nobody could take hold of one during a fight.
        let held = last.filter(|_| is_hovered.get() && app.playback.is_playing.get());
        let is_shown = |rung: &Rung| {
            held.map_or(is_unfolded() || !rung.is_quiet, |it| {
                it.iter().any(|old| old.source == rung.source)
            })
        };
        all.get().into_iter().filter(is_shown).collect::<Vec<_>>()
    });
    let fold = move || match all.read().iter().filter(|it| it.is_quiet).count() {
        0 => "More".into(),
        quiet => words::count(quiet as u64, "quiet source"),
    };
    let ladder = LadderData {
        app,
        rungs,
        scope: RwSignal::new(PriorityScope::ThisBot),
        lift: RwSignal::new(None),
    };
    let direct_order = app.runs.derive_from_run(|run| {
        let tuning = run.settings().tuning();
        (tuning.movement_mode == MovementMode::Direct).then_some(tuning.call_order)
    });
    let footnote = move || {
        if let Some(order) = direct_order.get() {
            let turns = match order {
                CallOrder::Ladder => "from the top down",
                CallOrder::Reversed => "from the bottom up",
                CallOrder::Shuffled => "in the order that is marked",
            };
            format!("Direct calls ignore priorities: the last call wins. Sources call {turns}.")
        } else if app.study.lesson().is_some() {
            "The lit row holds the movement.".into()
        } else {
            rungs::mapping(&rungs.read())
        }
    };
    let scopes = [(PriorityScope::ThisBot, "this bot"), (PriorityScope::AllBots, "all bots")];
    let call_order = move || {
        let setting = Setting::find("movement.call_order").ok()?;
        (!app.study.has_task()).then(|| untrack(|| labelled_setting(app, setting)))
    };
    // An order's priority belongs to its event, and is changed there.
    let may_change_brain =
        move || app.shows(PageControl::Brain) && app.study.allows(&Facet::Part(FacetPart::Brains));
    let is_movable = move |rung: &Rung| match rung.source {
        SourceId::Named(name) => app.study.allows(&Facet::priority(name)) || may_change_brain(),
        _ => rung.is_rule && may_change_brain(),
    };
    let has_brain = app.runs.derive_from_bot(|it| it.has_brain() && it.unit.is_player());
    let adder = move || {
        (has_brain.get() && may_change_brain())
            .then(|| button("+ Add a rule", "link add-rule", move || add_rule(app)))
    };
    let sources = move || {
        rungs
            .read()
            .iter()
            .map(|it| (it.source, it.name.clone(), is_movable(it)))
            .collect::<Vec<_>>()
    };
    view! {
        <div class="section-head">
            <h3>"Who moves it"</h3>
            {move || {
                (is_unfolded() && app.study.lesson().is_none())
                    .then(|| {
                        view! {
                            <span>"Drag for"</span>
                            {segments(
                                "Change priorities for",
                                &scopes,
                                ladder.scope.into(),
                                move |it| ladder.scope.set(it),
                            )}
                        }
                    })
            }}
        </div>
        <ol
            class="ladder sources"
            aria-label="Priority ladder"
            on:pointerenter=move |_| is_hovered.set(true)
            on:pointerleave=move |_| is_hovered.set(false)
        >
            <For
                each=sources
                key=|row| row.clone()
                children=move |(source, _, is_movable)| ladder.row(source, is_movable)
            />
        </ol>
        {adder}
        <button
            class="fold"
            aria-expanded=move || is_unfolded().to_string()
            on:click=move |_| flip(app, Toggle::QuietSources)
        >
            {fold}
        </button>
        {move || {
            is_unfolded()
                .then(|| {
                    view! {
                        <div class="ladder-foot">
                            <p class="hint">{move || explained(&footnote())}</p>
                            {field(
                                "Show all",
                                checkbox(move || shows_all.get(), move |it| shows_all.set(it)),
                            )}
                        </div>
                        {call_order}
                    }
                })
        }}
    }
    .into_any()
}

impl LadderData {
    fn row(self, source: SourceId, is_movable: bool) -> AnyView {
        let index = move || self.rungs.read().iter().position(|rung| rung.source == source);
        let rung = Memo::new(move |_| {
            self.rungs.read().iter().find(|rung| rung.source == source).cloned()
        });
        let priority = move || rung.read().as_ref().map_or(0, |rung| rung.priority.0);
        let name = rung.get_untracked().map(|rung| rung.name).unwrap_or_default();
        let class = move || {
            let Some(rung) = rung.get() else { return String::new() };
            let is_lifted = self.lift.get().is_some_and(|lift| Some(lift.row) == index());
            let states = [("holder", rung.is_holder), ("lifted", is_lifted)]
                .map(|(it, is)| if is { it } else { "" });
            format!("band-{} {}", Mapping::from(rung.priority).band, states.join(" "))
        };
        let default = Memo::new(move |_| {
            rung.read().as_ref()?.default.filter(|_| !self.app.study.has_task())
        });
        let way_back = move || {
            let (SourceId::Named(named), Some(usual)) =
                (source, default.get().filter(|_| is_movable))
            else {
                return None;
            };
            Some(view! {
                <button
                    class="changed"
                    data-tip="Changed. Click to bring the default back."
                    on:click=move |_| self.reset(named)
                >
                    {format!("↺ default {usual}")}
                </button>
            })
        };
        let bypass = move || {
            rung.read()
                .as_ref()?
                .bypasses
                .then(|| view! { <span class="badge">{explained("bypasses")}</span> })
        };
        let score = move || {
            let score = rung.read().as_ref()?.score?;
            Some(view! {
                <span class="rung-score" title="Its score">
                    {meter(score)}
                    {format!("{score:.2}")}
                </span>
            })
        };
        let words = view! {
            <div class="rung-text">
                <b>
                    {explained(&name)}
                    <i>{move || rung.get()?.turn.map(|it| format!(" · call {it}"))}</i>{bypass}
                    {way_back}
                </b>
                <small>{move || rung.get().map(|rung| rung.status)}</small>
            </div>
            {score}
        };
        if !is_movable {
            return view! {
                <li class=class>
                    <span class="rung-number">{priority}</span>
                    {words}
                </li>
            }
            .into_any();
        }
        let label =
            if let SourceId::Named(named) = source { named.to_string() } else { name.clone() };
        let number = FormField::new(self.app, format!("Priority of {name}"))
            .number(priority, move |it| self.set_priority(source, it));
        let on_key = move |event: KeyboardEvent| {
            let row = index().unwrap_or_default();
            match &event.key()[..] {
                "PageUp" => self.drop_at(source, row.saturating_sub(1)),
                "PageDown" => self.drop_at(source, row + 1),
                _ => return,
            }
            event.prevent_default();
        };
        view! {
            <li
                class=class
                data-source=label
                style:translate=move || {
                    format!("0 {}px", index().map_or(0.0, |row| self.offset(row)))
                }
                on:pointerdown=move |event| {
                    self.pick_up(index(), &event);
                }
                on:pointermove=move |event| self.carry(&event)
                on:pointerup=move |_| self.put_down(source)
                on:pointercancel=move |_| self.lift.set(None)
            >
                <span class="rung-number" on:keydown=on_key>
                    {number}
                </span>
                {words}
                <span class="handle" on:touchmove=prevent_fling>
                    {icon("M9 6v.01M15 6v.01M9 12v.01M15 12v.01M9 18v.01M15 18v.01")}
                </span>
            </li>
        }
        .into_any()
    }

    fn pick_up(self, row: Option<usize>, event: &PointerEvent) -> Option<()> {
        if event.button() != 0
            || event_target::<web_sys::Element>(event).matches("input, button") == Ok(true)
        {
            return None;
        }
        let element: web_sys::HtmlElement = event.current_target()?.dyn_into().ok()?;
        element.set_pointer_capture(event.pointer_id()).ok()?;
        // Unlike its rectangle, this is without the zoom of large text in every browser.
        let (start_y, row_height) = (event.client_y().into(), element.offset_height().into());
        self.lift.set(Some(Lift { row: row?, start_y, travel: 0.0, row_height }));
        self.app.send(Command::BeginGesture);
        Some(())
    }

    fn carry(self, event: &PointerEvent) {
        if let Some(lift) = self.lift.get_untracked() {
            let travel =
                (f64::from(event.client_y()) - lift.start_y) / f64::from(self.app.layout.scale());
            self.lift.set(Some(Lift { travel, ..lift }));
        }
    }

    fn put_down(self, source: SourceId) {
        if let Some(lift) = self.lift.try_update(Option::take).flatten() {
            self.drop_at(source, lift.landing());
        }
    }

    /// How far a row is drawn from its place: the lifted one follows the pointer, and others make room.
    fn offset(self, row: usize) -> f64 {
        match self.lift.get() {
            Some(lift) if lift.row == row => lift.travel,
            Some(lift) if (lift.row..=lift.landing()).contains(&row) => -lift.row_height,
            Some(lift) if (lift.landing()..=lift.row).contains(&row) => lift.row_height,
            _ => 0.0,
        }
    }

    fn drop_at(self, source: SourceId, landing: usize) {
        let mut others = self.rungs.get_untracked();
        let Some(row) = others.iter().position(|rung| rung.source == source) else { return };
        let own = others.remove(row).priority;
        let usual = if let SourceId::Named(name) = source { name.priority() } else { own };
        let landing = landing.min(others.len());
        if landing != row {
            let number = |row: Option<usize>| Some(others.get(row?)?.priority.0);
            self.set_priority(
                source,
                between(number(landing.checked_sub(1)), number(Some(landing)), usual.0),
            );
        }
    }

    fn reset(self, source: NamedPriority) {
        if let Some(bot) = self.app.read(|workspace| workspace.runs.watched_id()) {
            self.app.send(SettingsCommand::ResetPriority { bot, source });
        }
    }

    fn set_priority(self, source: SourceId, priority: u8) {
        let (app, scope) = (self.app, self.scope.get_untracked());
        let Some(bot) = app.read(|workspace| workspace.runs.watched_id()) else { return };
        if let SourceId::Named(source) = source {
            app.send(SettingsCommand::SetPriority { bot, source, priority, scope });
        } else if let Some(Some(name)) =
            app.runs.with_watched(|it| Some(it.rule(source)?.1.name.clone()))
        {
            change_rule(app, &name, &|rule| rule.priority = priority);
        }
    }
}

impl Lift {
    fn landing(self) -> usize {
        (self.row as f64 + self.travel / self.row_height).round().max(0.0) as usize
    }
}

/// A number for a row that is dropped between two others: its usual one, if that fits.
fn between(above: Option<u8>, below: Option<u8>, usual: u8) -> u8 {
    match (above, below) {
        _ if above.is_none_or(|it| usual < it) && below.is_none_or(|it| usual > it) => usual,
        (Some(above), Some(below)) => above.saturating_sub(GAP).max(above.midpoint(below)),
        (Some(above), None) => above.saturating_sub(GAP),
        (None, below) => below.unwrap_or(usual).saturating_add(GAP),
    }
}
