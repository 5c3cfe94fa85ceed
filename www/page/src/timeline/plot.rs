//! The timeline's plot of the watched bot: its scores with the winners marked, its health, or an input.

use arbiter_arena::bots::Input;
use arena_workspace::commands::ViewCommand;
use arena_workspace::state::layout::Plotted;
use arena_workspace::words;
use leptos::prelude::*;

use super::TimeScale;
use super::series::{NAMED_LINES, TimeChart, colour};
use crate::app::App;

/// The plot's `viewBox`. It is stretched to fit.
const SIZE: [f64; 2] = [1000.0, 100.0];

pub fn plot(app: App, scale: TimeScale) -> AnyView {
    let shown = app.derive(|workspace| workspace.layout.plotted);
    // A chart is made again only when one of these has changed.
    let basis = app.runs.derive(move || {
        let timeline = &app.runs.session().timeline;
        let (plot, scenario) =
            (timeline.plot(), std::sync::Arc::as_ptr(timeline.run().scenario()) as usize);
        (
            plot.end(),
            plot.samples().len(),
            scenario,
            app.selected.bot.get(),
            timeline.analysed().inspect().is_some(),
        )
    });
    let chart = Memo::new_with_compare(
        move |_| {
            basis.track();
            TimeChart::of(&app.runs.session().timeline, shown.get(), scale.window.get())
                .unwrap_or_default()
        },
        |_, _| true,
    );
    let lines = move || {
        let chart = chart.read();
        let draw = |(place, series)| {
            let [line, wins] = chart.paths(series, scale.window.get(), SIZE);
            view! {
                <g style=format!("stroke: var({})", colour(place))>
                    <path d=line />
                    <path class="wins" d=wins />
                </g>
            }
        };
        chart.lines.iter().enumerate().rev().map(draw).collect_view()
    };
    let keys = app.runs.derive(move || {
        let (chart, now) = (chart.read(), app.runs.with_run(|run| run.tick()));
        let index = chart.ticks.partition_point(|&tick| tick <= now).checked_sub(1);
        let named = chart.lines.iter().take(NAMED_LINES);
        named
            .map(|it| (it.name.clone(), index.map(|index| chart.print(it.values[index]))))
            .collect::<Vec<_>>()
    });
    let key = |(place, (name, value)): (usize, (String, Option<String>))| {
        view! {
            <li style=format!("color: var({})", colour(place))>
                <span>{name}</span>
                <b>{value}</b>
            </li>
        }
    };
    let top = move || chart.with(|it| (!it.lines.is_empty()).then(|| it.print(it.range[1])));
    let caption = move || match shown.get() {
        Plotted::Scores if chart.read().lines.is_empty() => Some("Nothing is scored"),
        Plotted::Scores => Some("A dot is a choice"),
        _ => None,
    };
    view! {
        <div class="row plot">
            <div class="row-name">{chooser(app, shown)} <small>{caption}</small></div>
            <div class="track">
                <svg
                    viewBox=format!("0 0 {} {}", SIZE[0], SIZE[1])
                    preserveAspectRatio="none"
                    role="img"
                    aria-label="The plot"
                >
                    {lines}
                </svg>
                <small>{top}</small>
            </div>
            <ul class="row-end" aria-label="The plot's lines, with their values now">
                {move || keys.get().into_iter().enumerate().map(key).collect_view()}
            </ul>
        </div>
    }
    .into_any()
}

fn chooser(app: App, shown: Memo<Plotted>) -> AnyView {
    let relevance = app.runs.relevance();
    let all = Memo::new(move |_| {
        let inputs =
            Input::plain().iter().enumerate().filter(|(_, it)| relevance.read().has_input(it));
        let inputs = inputs
            .map(|(index, it)| (Plotted::Input(index), words::capitalised(&words::input_name(it))));
        let vitals = if relevance.read().has_mana() { "Health, mana" } else { "Health, resource" };
        [(Plotted::Scores, "Scores".into()), (Plotted::Health, vitals.into())]
            .into_iter()
            .chain(inputs)
            .collect::<Vec<_>>()
    });
    let option = move |(plotted, name): (Plotted, String)| {
        view! { <option prop:selected=move || shown.get() == plotted>{name}</option> }
    };
    let options = move || all.get().into_iter().map(option).collect_view();
    let choose = move |event| {
        let index = event_target::<web_sys::HtmlSelectElement>(&event).selected_index() as usize;
        if let Some((plotted, _)) = all.get_untracked().into_iter().nth(index) {
            app.send(ViewCommand::Plot(plotted));
        }
    };
    view! {
        <select aria-label="Plot" on:change=choose>
            {options}
        </select>
    }
    .into_any()
}
