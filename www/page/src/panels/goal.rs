//! The scene's goal, in the Scene tab.

use arbiter_arena::scenario::{EntitySpec, SceneGoal};
use arbiter_arena::world::{Faction, Name};
use arena_workspace::commands::{SceneCommand, SceneProperty};
use leptos::prelude::*;

use super::event_editor::MOST_NAMES;
use crate::app::App;
use crate::widgets::fields::FormField;
use crate::widgets::{choice, field, term_choice};

const FIRST_TIME_MS: u32 = 60_000;

/// The menu's values. That of a marker is its name, which is never empty and has no line break.
const KILLING: &str = "";
const SURVIVING: &str = "\n";

pub fn goal_form(app: App) -> AnyView {
    let goal = app.runs.derive_from_run(|run| run.scenario().document().goal.clone());
    let markers = app.runs.derive_from_run(|run| {
        let all = run
            .scenario()
            .document()
            .entities()
            .filter(|(_, it)| matches!(it, EntitySpec::Marker(_)));
        all.take(MOST_NAMES).map(|(_, it)| it.name().clone()).collect::<Vec<Name>>()
    });
    let send = move |goal| app.send(SceneCommand::Set(SceneProperty::Goal(goal)));
    let amend = move |change: &dyn Fn(&mut SceneGoal)| {
        let mut goal = app.runs.with_document(|document| document.goal.clone());
        goal.iter_mut().for_each(change);
        send(goal);
    };
    let way = Memo::new(move |_| match goal.get() {
        None => KILLING.to_owned(),
        Some(goal) => goal.reach.as_deref().unwrap_or(SURVIVING).to_owned(),
    });
    let set_way = move |way: String| send(won_by(&way, goal.get_untracked()));
    let ways = move || {
        let reaching =
            markers.get().into_iter().map(|name| (name.to_string(), format!("Reaching {name}")));
        let others = [
            (KILLING.into(), "Defeating the others".into()),
            (SURVIVING.into(), "Staying alive".into()),
        ];
        field(
            "Won by",
            choice(others.into_iter().chain(reaching).collect(), move || way.get(), set_way),
        )
    };
    let details = move || {
        let described = |key| FormField::of::<SceneGoal>(app, key);
        let time_ms = move || goal.get()?.deadline_ms();
        let time = match &way.read()[..] {
            KILLING => return None,
            SURVIVING => described("survive_ms").number(
                move || time_ms().unwrap_or(0),
                move |ms| amend(&|it| it.survive_ms = Some(ms)),
            ),
            _ => described("by_ms").number(time_ms, move |ms| amend(&|it| it.by_ms = ms)),
        };
        let team = move || goal.get().map(|it| it.team).unwrap_or_default();
        let teams = term_choice(&[Faction::Blue, Faction::Red], team, move |team| {
            amend(&|it| it.team = team)
        });
        Some([described("team").around(teams), time])
    };
    view! {
        <div class="section-head">
            <h3>"Goal"</h3>
        </div>
        <div class="form">{ways}{details}</div>
    }
    .into_any()
}

/// Another way of winning keeps the team and the time.
fn won_by(way: &str, before: Option<SceneGoal>) -> Option<SceneGoal> {
    let team = before.as_ref().map(|it| it.team).unwrap_or_default();
    let time_ms = before.map_or(Some(FIRST_TIME_MS), |it| it.deadline_ms());
    match way {
        KILLING => None,
        SURVIVING => Some(SceneGoal {
            team,
            reach: None,
            by_ms: None,
            survive_ms: time_ms.or(Some(FIRST_TIME_MS)),
        }),
        marker => {
            Some(SceneGoal { team, reach: Some(marker.into()), by_ms: time_ms, survive_ms: None })
        }
    }
}
