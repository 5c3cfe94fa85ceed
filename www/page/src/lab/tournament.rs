//! The Tournament bench: who is entered, and starting the runs.

use arbiter_arena::lab::{Entry, Tournament};
use arbiter_arena::scenario::{BrainFile, Scenario, decode, limits};
use arbiter_arena::sim::TICKS_PER_SECOND;
use arbiter_arena::world::Faction;
use leptos::prelude::*;

use super::controls::launcher;
use super::experiment::last_result;
use super::standings::standings;
use crate::browser;
use crate::state::App;
use crate::state::lab::experiment::League;
use crate::state::lab::{Bench, Entries};
use crate::widgets::{button, checkbox, field, hint, text_button, words};

pub fn tournament(app: App) -> AnyView {
    let form = app.lab.form;
    let opponent = move |brain: BrainFile| {
        let name = StoredValue::new(brain.name().to_owned());
        let set = move |is_on: bool| {
            let left_out = &mut form.write().entries.left_out;
            left_out.retain(|it| *it != *name.read_value());
            left_out.extend((!is_on).then(|| name.get_value()));
        };
        let is_on = move || !form.read().entries.left_out.contains(&name.read_value());
        field(name.get_value(), checkbox(is_on, set))
    };
    let own = field(
        format!("The open scenario's: {}", own_brain(&app.runs.scenario()).name()),
        checkbox(move || form.read().entries.has_own, move |it| form.write().entries.has_own = it),
    );
    let choose = move |event| {
        let files = browser::take_files(&event_target(&event));
        leptos::task::spawn_local(async move {
            for file in files {
                let bytes = browser::read_file(&file, limits::BYTES + 1).await.unwrap_or_default();
                let entry = (file.name(), decode(&bytes).to_string());
                let known = &mut form.write().entries.files;
                known.extend((!known.contains(&entry)).then_some(entry));
            }
        });
    };
    let names =
        app.lab.field(|it| it.entries.files.iter().map(|it| it.0.clone()).collect::<Vec<_>>());
    let file = move |(index, name): (usize, String)| {
        text_button(format!("Remove {name}"), "link", move || {
            let files = &mut form.write().entries.files;
            if files.get(index).is_some_and(|(own, _)| *own == name) {
                files.remove(index);
            }
        })
    };
    view! {
        {hint("Between two teams, every pair of brains meets, on both sides. Against enemies, each drives the blue team on the same seeds. The five built-in brains are made for Mirror match, and go from the weakest up.")}
        <div class="checks" role="group" aria-label="Brains">{own}{BrainFile::builtins().map(opponent).collect_view()}</div>
        <textarea rows="2" class="code" autocomplete="off" aria-label="More brains" placeholder="Paste other people's brains here, as links or as JSON, or drop their files"
            prop:value=untrack(|| form.read().entries.pasted.clone()) on:input=move |event| form.write().entries.pasted = event_target_value(&event)></textarea>
        <div class="actions">
            <input type="file" multiple hidden id="brain-files" on:change=choose />
            {button("Add files…", "button", || _ = browser::click("#brain-files"))}
            {move || names.get().into_iter().enumerate().map(file).collect_view()}
        </div>
        {launcher(app, ().into_any(), "Seeds", move || start(app))}
        {last_result(app, Bench::Tournament, standings)}
    }
    .into_any()
}

fn start(app: App) {
    let (scenario, form) = (app.runs.scenario(), app.lab.form.get_untracked());
    let (seeds, seconds) = form.effort();
    let entries = entries(&form.entries, &scenario);
    let made =
        Tournament::new(&scenario, entries, 1..=seeds, seconds.saturating_mul(TICKS_PER_SECOND));
    let runs = made.as_ref().map_or(0, |(_, batch)| batch.trials().count());
    app.start_work(Bench::Tournament, runs, async move |workers| {
        let (tournament, batch) = made?;
        app.lab.league.set(Some(League { tournament, scenario }));
        app.lab.run(workers, batch).await
    });
}

fn entries(form: &Entries, scenario: &Scenario) -> Vec<Entry> {
    let own = form.has_own.then(|| Entry::new("the open scenario", Ok(own_brain(scenario))));
    let built_in =
        BrainFile::builtins().filter(|it| !form.left_out.iter().any(|name| name == it.name()));
    let pasted = Some(("pasted", &form.pasted)).filter(|it| !it.1.trim().is_empty());
    let texts = pasted.into_iter().chain(form.files.iter().map(|(name, text)| (&name[..], text)));
    (own.into_iter())
        .chain(built_in.map(|it| Entry::new("built in", Ok(it))))
        .chain(texts.flat_map(|(source, text)| Entry::read_all(source, text.as_bytes())))
        .collect()
}

fn own_brain(scenario: &Scenario) -> BrainFile {
    let default = || BrainFile::new("The default", Default::default());
    let own = scenario.document().brain_of_team(Faction::Blue);
    own.map_or_else(default, |(name, spec)| {
        BrainFile::new(&words::sentence_case(name), spec.clone())
    })
}
