//! The brain, and a class of the scenario's own, as text.

use arbiter_arena::scenario::{BrainFile, Document, InputError};
use leptos::prelude::*;

use crate::state::App;
use crate::widgets::{button, hint, words};

/// Makes a change of a text in a scenario, for a bot as it is at a time.
type Write = fn(&mut Document, &str, &str, u32) -> Result<(), InputError>;

pub fn text(app: App) -> AnyView {
    let runs = app.runs;
    let brain = runs.derive(move || {
        let (name, spec) = app.watched_brain().unwrap_or(("mine".into(), Default::default()));
        Some((format!("brain {name}"), BrainFile::new(&words::sentence_case(name), spec).to_json()))
    });
    let class = runs.derive(move || {
        let name = runs.watched_spec()?.class;
        let text =
            runs.with_document(|it| it.class_text(&name)).filter(|_| app.may_change_classes())?;
        Some((format!("class {name}"), text))
    });
    view! {
        {hint("A text counts when you leave it. One with a mistake stays as you typed it, and changes nothing. The manual's page on brains has the format.")}
        {editor(app, "The brain, as text", brain, write_brain)} {editor(app, "The class, as text", class, write_class)}
    }
    .into_any()
}

fn write_brain(
    document: &mut Document,
    text: &str,
    bot: &str,
    now_ms: u32,
) -> Result<(), InputError> {
    let file = BrainFile::from_bytes(text.as_bytes())?;
    document.amend_brain_of(bot, now_ms, |brain| brain.clone_from(file.spec()));
    let name = document.bot(bot, now_ms).and_then(|it| Some(it.brain.name()?.to_owned()));
    name.map_or(Ok(()), |name| document.rename_brain(&name, file.name()))
}

fn write_class(
    document: &mut Document,
    text: &str,
    bot: &str,
    now_ms: u32,
) -> Result<(), InputError> {
    document.bot(bot, now_ms).map_or(Ok(()), |bot| document.set_class_text(&bot.class, text))
}

/// `source` says what the text is of, and gives it as the scenario has it.
fn editor(
    app: App,
    label: &'static str,
    source: Memo<Option<(String, String)>>,
    write: Write,
) -> AnyView {
    let drafts = app.brain.drafts;
    let subject = move || source.get().unwrap_or_default().0;
    let draft = Memo::new(move |_| {
        drafts.read().iter().find(|it| it.0 == subject()).map(|it| it.1.clone())
    });
    let set_draft = move |subject: String, text: Option<String>| {
        drafts.update(|all| {
            all.retain(|it| it.0 != subject);
            all.extend(text.map(|text| (subject, text)));
        });
    };
    let problem = app.runs.derive(move || {
        let (text, bot) = (draft.get()?, app.runs.watched_spec()?);
        let (mut trial, now_ms) = (
            app.runs.with_document(Document::clone),
            app.runs.with_run(|run| run.world().now_ms()),
        );
        write(&mut trial, &text, &bot.name, now_ms)
            .and_then(|()| trial.into_scenario())
            .err()
            .map(|it| it.to_string())
    });
    let apply = move || {
        let (subject, text) = (untrack(subject), draft.get_untracked());
        if let Some(text) = text.filter(|_| problem.read_untracked().is_none()) {
            set_draft(subject, None);
            app.edit_watched(|document, bot, now_ms| _ = write(document, &text, bot, now_ms));
        }
    };
    let body = move || {
        view! {
            <div class="section-head"><h3>{label}</h3></div>
            <textarea class="source" rows="16" spellcheck="false" aria-label=label
                prop:value=move || draft.get().unwrap_or_else(|| source.get().unwrap_or_default().1)
                on:input=move |event| set_draft(untrack(subject), Some(event_target_value(&event))) on:blur=move |_| apply()></textarea>
            <p class="problem" role="status">{problem}</p>
            {move || problem.read().is_some().then(|| button("Discard what I typed", "link", move || set_draft(untrack(subject), None)))}
        }
    };
    view! { <Show when=move || source.read().is_some()>{body}</Show> }.into_any()
}
