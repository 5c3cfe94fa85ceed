//! Which brain the bot has, who else has it, and the ways to take it elsewhere.

use arbiter_arena::scenario::{Bots, BrainChoice, BrainFile, BrainSpec, Thing};
use leptos::prelude::*;

use crate::browser;
use crate::state::App;
use crate::widgets::fields::Field;
use crate::widgets::menu::menu;
use crate::widgets::{button, choice, options, repeating, words};

/// The menu's value for a new brain. No brain's name has a dot.
const NEW: &str = ".new";

pub fn heading(app: App) -> AnyView {
    let runs = app.runs;
    let own = runs.derive(move || app.watched_brain().map(|it| it.0));
    let names = runs.derive(move || runs.with_document(|it| options(it.brains.keys())));
    let picker = move || {
        let first = [(String::new(), "The default".to_owned())].into_iter();
        let all = first.chain(names.get()).chain([(NEW.into(), "A new one…".into())]);
        let select =
            choice(all.collect(), move || own.get().unwrap_or_default(), move |it| pick(app, it));
        view! { <label class="word"><span>"Brain"</span>{select}</label> }
    };
    let users = runs.derive(move || {
        let Some(name) = own.get() else {
            return "Your first change makes one for the whole team.".to_owned();
        };
        let has_it = |it: &Thing| matches!(it, Thing::Bot(bot) if bot.brain.name() == Some(&name));
        let count = runs.with_document(|it| it.things().filter(|(_, it)| has_it(it)).count());
        format!("used by {}", words::count(count as u64, "bot"))
    });
    let is_text = app.brain.is_text;
    view! {
        <div class="brain-head">
            <b>"Brain"</b>{picker}<small>{users}</small>
            {repeating(button("Undo", "button quiet", move || app.undo()))} {repeating(button("Redo", "button quiet", move || app.redo()))}
            <button class="button quiet" aria-pressed=move || is_text.get().to_string() on:click=move |_| is_text.update(|it| *it = !*it)>"As text"</button>
            {move || own.get().map(|name| menu("This brain", "button quiet", move || actions(app, &name)))}
        </div>
    }
    .into_any()
}

fn pick(app: App, name: String) {
    match &name[..] {
        "" => app.hand_out_brain(&BrainChoice::Default, Bots::One),
        NEW => app.edit_watched(|document, bot, now_ms| {
            let brain = BrainChoice::Named(document.add_brain("mine", BrainSpec::default()));
            document
                .bot(bot, now_ms)
                .inspect(|bot| document.hand_out_brain(&brain, bot, Bots::One, now_ms));
        }),
        _ => app.hand_out_brain(&BrainChoice::Named(name), Bots::One),
    }
}

fn actions(app: App, name: &str) -> AnyView {
    let name = StoredValue::new(name.to_owned());
    let give = move |to| move || app.hand_out_brain(&BrainChoice::Named(name.get_value()), to);
    let file = move || {
        app.watched_brain().map(|(name, spec)| BrainFile::new(&words::sentence_case(name), spec))
    };
    let save = move || {
        _ = file().inspect(|it| app.download(&format!("{}.brain.json", it.key()), &it.to_json()))
    };
    let copy = move || {
        let Some(address) = file().map(|it| browser::public_address() + &it.fragment()) else {
            return;
        };
        leptos::task::spawn_local(async move {
            match browser::copy(&address).await {
                true => app.notices.inform("The brain's link is copied. Opening it gives the brain to the open scenario's bots."),
                false => app.notices.warn(format!("The browser refused to copy. The link is {address}")),
            }
        });
    };
    let rename = move |new: String| _ = app.try_edit(|it| it.rename_brain(&name.get_value(), &new));
    view! {
        <div class="stays">{Field::new(app.notices, "Brain's name").text(move || words::sentence_case(name.get_value()), rename)}</div>
        {button("Give it to this bot's group", "", give(Bots::Group))}
        {button("Give it to the whole team", "", give(Bots::Team))}
        {button("Copy its link", "", copy)} {button("Save it as a file", "", save)}
        {button("Delete it", "", move || app.edit(|it| it.remove_brain(&name.get_value())))}
    }
    .into_any()
}
