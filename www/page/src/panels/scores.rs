//! The scored actions, as bars that open into their arithmetic. All but the best few fold away.

use arbiter_arena::analysis::{Arithmetic, Inspected};
use arbiter_arena::bots::{Appraisal, ScoringMode};
use arbiter_arena::scenario::Facet;
use arbiter_arena::sorting::Sort;
use arbiter_arena::world::{Slot, UnitId};
use arena_workspace::state::layout::Toggle;
use arena_workspace::words;
use arena_workspace::words::sentence_case;
use leptos::prelude::*;

use super::arithmetic::Working;
use super::tree::behaviour_tree;
use super::weights::weights;
use super::why_not::{WhyNotQuestion, why_not_card};
use crate::app::App;
use crate::browser;
use crate::widgets::flip;
use crate::widgets::terms::explained;

/// A bar of this many points fills its row, unless another is longer.
const FULL_BAR: f32 = 400.0;

/// So many scores show while the rest are folded away.
const TOP: usize = 3;

type ScoreKey = (Slot, Option<UnitId>);

#[derive(Clone, Default, PartialEq)]
struct ScoreSheet {
    /// What the bot is doing about it.
    summary: String,
    scored: Vec<ScoredAbility>,
    /// Names, each with the reason and with what the ability does.
    ruled_out: Vec<[String; 3]>,
}

#[derive(Clone, PartialEq)]
struct ScoredAbility {
    key: ScoreKey,
    name: String,
    /// What the ability does.
    description: String,
    total: f32,
    is_chosen: bool,
    /// What became of it, where the score alone would mislead.
    note: String,
    working: Working,
}

/// Which row shows its arithmetic.
#[derive(Clone, Copy, PartialEq)]
enum Opened {
    First,
    Row(ScoreKey),
    None,
}

pub fn scores(app: App) -> AnyView {
    let live = app.runs.derive_from_decision(sheet);
    // Under the pointer the rows keep their places, or nobody could click one during a fight.
    let is_hovered = RwSignal::new(false);
    let sheet = Memo::new(move |last: Option<&ScoreSheet>| {
        let mut sheet = live.get();
        if let Some(last) = last.filter(|_| is_hovered.get() && app.playback.is_playing.get()) {
            sheet.scored.order_by_key(|row| {
                last.scored.iter().position(|it| it.key == row.key).unwrap_or(usize::MAX)
            });
        }
        sheet
    });
    // A lesson says which row to open.
    let is_closed =
        untrack(|| app.study.lesson()).is_some() || browser::matches_media("(height < 800px)");
    let opened = RwSignal::new(if is_closed { Opened::None } else { Opened::First });
    let is_unfolded = move || app.layout.is_on(Toggle::AllScores);
    let rows = move || {
        let scored = sheet.get().scored;
        let longest = scored.iter().map(|row| row.total).fold(FULL_BAR, f32::max);
        let row = |(index, row): (usize, ScoredAbility)| {
            let is_open = opened.get() == Opened::Row(row.key)
                || (opened.get() == Opened::First && index == 0);
            scored_row(row, longest, is_open, opened)
        };
        let is_shown =
            |(index, row): &(usize, ScoredAbility)| *index < TOP || row.is_chosen || is_unfolded();
        scored.into_iter().enumerate().filter(is_shown).map(row).collect_view()
    };
    let ruled_out = move || {
        let row = |[name, reason, does]: [String; 3]| {
            view! {
                <li>
                    <span class="term" data-tip=does>
                        {name}
                    </span>
                    <span>{explained(&reason)}</span>
                </li>
            }
        };
        sheet.get().ruled_out.into_iter().take_while(|_| is_unfolded()).map(row).collect_view()
    };
    let fold = move || {
        let (more, ruled_out) =
            sheet.with(|it| (it.scored.len().saturating_sub(TOP), it.ruled_out.len()));
        let more = if more > 0 { format!("{more} more scored · ") } else { String::new() };
        format!("{more}{ruled_out} ruled out")
    };
    // The row that is open, or else the best of those that lost.
    let question = Memo::new(move |_| {
        let sheet = sheet.read();
        let is_asked = |row: &&ScoredAbility| match opened.get() {
            Opened::Row(key) => row.key == key,
            _ => !row.is_chosen && !app.playback.is_playing.get() && is_unfolded(),
        };
        sheet
            .scored
            .iter()
            .find(is_asked)
            .map(|row| (row.name.clone(), WhyNotQuestion::Action(row.key.0, row.key.1)))
    });
    let may_weigh = Memo::new(move |_| {
        app.study.lesson().is_none()
            && app.study.allows(&Facet::Setting("scoring.weight.damage".into()))
    });
    view! {
        <div class="section-head">
            <h3>"What it does next"</h3>
            <span class="doing">{move || explained(&sheet.read().summary)}</span>
        </div>
        <ol
            class="scores"
            aria-label="Scored actions"
            on:pointerenter=move |_| is_hovered.set(true)
            on:pointerleave=move |_| is_hovered.set(false)
        >
            {rows}
        </ol>
        {why_not_card(app, question.into())}
        <button
            class="fold"
            aria-expanded=move || is_unfolded().to_string()
            on:click=move |_| flip(app, Toggle::AllScores)
        >
            {fold}
        </button>
        <ul class="pairs" aria-label="Actions that are ruled out">
            {ruled_out}
        </ul>
        {move || may_weigh.get().then(|| untrack(|| weights(app)))}
        {move || is_unfolded().then(|| untrack(|| behaviour_tree(app)))}
    }
    .into_any()
}

fn scored_row(
    row: ScoredAbility,
    longest: f32,
    is_open: bool,
    opened: RwSignal<Opened>,
) -> impl IntoView {
    let bar = row.working.shares.iter().map(|share| {
        let width = format!("{:.1}%", share.points / longest * 100.0);
        view! {
            <i
                class=share.category.to_string()
                style:width=width
                title=sentence_case(share.category)
            ></i>
        }
    });
    let bar = bar.collect_view();
    let arithmetic = is_open.then(|| row.working.view(&row.description));
    let toggle = move |_| opened.set(if is_open { Opened::None } else { Opened::Row(row.key) });
    view! {
        <li class:chosen=row.is_chosen>
            <button aria-expanded=is_open.to_string() on:click=toggle>
                <span data-tip=row.description>{row.name}</span>
                <small>{row.note}</small>
                <b>{format!("{:.0}", row.total)}</b>
                <span class="bar">{bar}</span>
            </button>
            {arithmetic}
        </li>
    }
}

fn sheet(watched: &Inspected<'_>) -> ScoreSheet {
    let (thought, unit) = (watched.thought, watched.unit);
    let scorer = thought.scoring.filter(|_| watched.is_thinking());
    let Some((_, scorer)) = scorer else {
        let summary = if watched.has_brain() { "Nothing" } else { "Nothing: it is a puppet" };
        return ScoreSheet { summary: summary.into(), ..ScoreSheet::default() };
    };
    let mut sheet = ScoreSheet { summary: summary(watched), ..ScoreSheet::default() };
    for ((slot, spell), tactic) in unit.spells().zip(&watched.kit().tactics) {
        let appraisals = || thought.appraisals.iter().filter(move |it| it.slot == slot);
        let count = sheet.scored.len();
        for appraisal @ &Appraisal { target, outcome, .. } in appraisals() {
            let Ok((inputs, values)) = outcome else { continue };
            let name = watched.action_name(slot, target, "→");
            let Some(arithmetic) = Arithmetic::of(tactic, appraisal, &scorer) else { continue };
            sheet.scored.push(ScoredAbility {
                key: (slot, target),
                name,
                description: words::ability(spell, &unit.archetype),
                note: String::new(),
                total: scorer.total(&values),
                is_chosen: thought
                    .chosen
                    .is_some_and(|it| (it.slot, Some(it.target)) == (slot, target)),
                working: Working::new(arithmetic, &inputs, watched),
            });
        }
        if let Some(why) =
            appraisals().find_map(|it| it.outcome.err()).filter(|_| sheet.scored.len() == count)
        {
            sheet.ruled_out.push([
                spell.name.text.clone(),
                words::ineligible(why, tactic),
                words::ability(spell, &unit.archetype),
            ]);
        }
    }
    if watched.tuning().scoring_mode == ScoringMode::Utility {
        sheet.scored.order_by(|a, b| b.total.total_cmp(&a.total));
    }
    annotate(&mut sheet.scored, watched);
    sheet
}

/// Says why the rows above the chosen one have not won.
fn annotate(rows: &mut [ScoredAbility], watched: &Inspected<'_>) {
    let (unit, tuning) = (watched.unit, watched.tuning());
    let is_cast = |row: &ScoredAbility| {
        unit.cast.is_some_and(|cast| row.key == (cast.slot, Some(cast.target)))
    };
    let Some(place) = rows.iter().position(is_cast) else {
        let above_choice = rows.iter().position(|row| row.is_chosen).unwrap_or(0);
        let is_waiting =
            |row: &&mut ScoredAbility| unit.is_waiting_for_gcd(row.key.0, watched.thought.at_ms);
        let waiting = rows[..above_choice].iter_mut().filter(is_waiting);
        return waiting.for_each(|row| row.note = "global cooldown".into());
    };
    let to_beat = rows[place].total + tuning.selection.switch_margin;
    rows[place].note = "casting".into();
    for row in rows[..place].iter_mut().filter(|row| !row.is_chosen) {
        row.note = if tuning.scoring_mode == ScoringMode::Utility && row.total <= to_beat {
            format!("needs {to_beat:.0} to cut in")
        } else if unit.is_waiting_for_gcd(row.key.0, watched.thought.at_ms) {
            "global cooldown".into()
        } else {
            "after the cast".into()
        };
    }
}

fn summary(watched: &Inspected<'_>) -> String {
    let unit = watched.unit;
    let is_ordered = watched.tuning().scoring_mode == ScoringMode::Ordered;
    match unit.cast {
        Some(cast) => format!("Casting {}", unit.spell(cast.slot).name.text),
        None if watched.now_ms() < unit.gcd_ends_ms => "Global cooldown".into(),
        None if is_ordered => "First usable wins".into(),
        None => "Ready".into(),
    }
}
