//! Which brain the bot has, who else has it, and the ways to take it elsewhere.

use arbiter_arena::scenario::{Bots, BrainChoice, BrainFile, EntitySpec};
use arena_workspace::commands::BrainChange;
use arena_workspace::state::layout::Toggle;
use arena_workspace::{Command, Workspace, words};
use leptos::prelude::*;

use crate::app::App;
use crate::browser;
use crate::widgets::fields::FormField;
use crate::widgets::menu::menu;
use crate::widgets::{brain_options, button, choice, command_button, flip, repeating};

/// The menu's value for a new brain. No brain's name has a dot.
const NEW: &str = ".new";

pub fn heading(app: App) -> AnyView {
    let runs = app.runs;
    let own = app.derive(|workspace| Some(workspace.runs.watched_brain()?.0.clone()));
    let names = runs.derive(move || runs.with_document(brain_options));
    let picker = move || {
        let first = [(String::new(), "The default".to_owned())].into_iter();
        let all = first.chain(names.get()).chain([(NEW.into(), "A new one…".into())]);
        let select =
            choice(all.collect(), move || own.get().unwrap_or_default(), move |it| pick(app, it));
        view! {
            <label class="word">
                <span>"Brain"</span>
                {select}
            </label>
        }
    };
    let users = runs.derive(move || {
        let Some(name) = own.get() else {
            return "Your first change makes one for the whole team.".to_owned();
        };
        let has_it =
            |it: &EntitySpec| matches!(it, EntitySpec::Bot(bot) if bot.brain.name() == Some(&name));
        let count = runs.with_document(|it| it.entities().filter(|(_, it)| has_it(it)).count());
        format!("used by {}", words::count(count as u64, "bot"))
    });
    let has_own = Memo::new(move |_| own.read().is_some());
    view! {
        <div class="brain-head">
            <b>"Brain"</b>
            {picker}
            <small>{users}</small>
            {repeating(command_button(app, "Undo", "button quiet", Command::Undo))}
            {repeating(command_button(app, "Redo", "button quiet", Command::Redo))}
            <button
                class="button quiet"
                aria-pressed=move || app.layout.is_on(Toggle::BrainAsText).to_string()
                on:click=move |_| flip(app, Toggle::BrainAsText)
            >
                "As text"
            </button>
            {move || {
                has_own.get().then(|| menu("This brain", "button quiet", move || actions(app, own)))
            }}
        </div>
    }
    .into_any()
}

fn pick(app: App, key: String) {
    app.change_brain(match &key[..] {
        "" => BrainChange::GiveBrain(BrainChoice::Default, Bots::One),
        NEW => BrainChange::NewBrain(
            app.runs.with_document(|document| document.fresh_brain_key("mine")),
        ),
        _ => BrainChange::GiveBrain(BrainChoice::Named(key), Bots::One),
    });
}

/// `own` is the brain's key, which follows a renaming that a press on one of these has just ended.
fn actions(app: App, own: Memo<Option<String>>) -> AnyView {
    let key = move || own.get_untracked().unwrap_or_default();
    let give =
        move |to| move || app.change_brain(BrainChange::GiveBrain(BrainChoice::Named(key()), to));
    let title =
        app.runs.derive(move || app.runs.with_document(|document| document.brain_title(&key())));
    let rename = move |title| app.change_brain(BrainChange::RenameBrain { key: key(), title });
    let save = move || {
        if let Some(file) = app.read(brain_file) {
            app.download(&format!("{}.brain.json", file.key()), file.to_json().as_bytes());
        }
    };
    view! {
        <div class="stays">
            {FormField::new(app, "Brain's name").text(move || title.get(), rename)}
        </div>
        {button("Give it to this bot's group", "", give(Bots::Group))}
        {button("Give it to the whole team", "", give(Bots::Team))}
        {button("Copy its link", "", move || copy_link(app))}
        {button("Save it as a file", "", save)}
        {button("Delete it", "", move || app.change_brain(BrainChange::DeleteBrain(key())))}
    }
    .into_any()
}

fn brain_file(workspace: &Workspace) -> Option<BrainFile> {
    let (key, spec) = workspace.runs.watched_brain()?;
    Some(BrainFile::new(&workspace.runs.document().brain_title(key), spec.clone()))
}

fn copy_link(app: App) {
    let Some(file) = app.read(brain_file) else { return };
    let address = browser::public_address() + &file.fragment();
    leptos::task::spawn_local(async move {
        if browser::copy(&address).await {
            app.inform("The brain's link is copied. Opening it gives the brain to the open scenario's bots.");
        } else {
            app.warn(format!("The browser refused to copy. The link is {address}"));
        }
    });
}
