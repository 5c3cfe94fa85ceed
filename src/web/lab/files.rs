//! The Files bench: a server's configuration and weight profiles, in and out.

use std::sync::Arc;

use leptos::prelude::*;

use super::Bench;
use crate::scenario::{Conf, Fate, InputError, Note, Profile, Setting, Settings};
use crate::scoring::Curve;
use crate::web::app::App;
use crate::web::widgets::{button, choice, field, hint};
use crate::web::{browser, words};

const MOST_NOTES: usize = 1000;

impl App {
    pub fn import_conf(self, name: &str, bytes: &[u8]) -> Result<(), InputError> {
        let conf = Conf::from_bytes(bytes)?;
        self.notice.set(None);
        // The file would make both runs alike, or else reach only one of them.
        if self.is_comparing() {
            self.compare_with(None, true);
        }
        self.apply(&conf.values().collect());
        self.lab.imported.set(Some((name.into(), Arc::new(conf))));
        self.open_lab(Bench::Files);
        Ok(())
    }

    pub fn import_profile(self, profile: &Profile) {
        let count = words::count(profile.values().count() as u64, "weight");
        self.inform(format!("The profile has set {count}. Undo takes that back."));
        self.apply(&profile.values().collect());
    }

    /// The imported file with its changes, or without one, just our keys.
    pub(super) fn export_conf(self, settings: &Settings) {
        match self.lab.imported.get_untracked() {
            Some((name, conf)) => browser::download(&name, &conf.rewritten(settings)),
            None => browser::download("playerbots.conf", Conf::write(settings).as_bytes()),
        };
    }
}

pub fn files(app: App) -> AnyView {
    let pasted = RwSignal::new(String::new());
    let import = move || {
        if app.open_bytes("pasted.conf", pasted.get_untracked().as_bytes()) {
            pasted.set(String::new());
        }
    };
    let builtins = [(String::new(), "Choose…".into())]
        .into_iter()
        .chain(Profile::builtins().map(|(file, it)| (file.into(), it.name().into())));
    let use_builtin = move |file: String| {
        Profile::builtins().filter(|it| it.0 == file).for_each(|(_, it)| app.import_profile(&it))
    };
    view! {
        <div class="halves">
            <div>
                <h3>"Import"</h3>
                {hint("Drop a server's whole configuration file or a weight profile on the page, choose one, or paste it. It applies to the open scenario, and is not uploaded.")}
                <textarea rows="3" aria-label="Text to import" placeholder="Playerbot.AI.Weighting.SurvivalWeight = 260" bind:value=pasted></textarea>
                <div class="actions">
                    <input type="file" hidden id="lab-file" on:change=move |event| app.open_chosen_file(&event) />
                    {button("Choose a file…", "button primary", || _ = browser::click("#lab-file"))}
                    <button class="button" disabled=move || pasted.read().trim().is_empty() on:click=move |_| import()>"Import the text"</button>
                </div>
                {field("A built-in profile", choice(builtins.collect(), String::new, use_builtin))}
            </div>
            <div>{export(app)}</div>
        </div>
        {move || app.lab.imported.get().map(|(name, conf)| untrack(|| summary(app, &name, &conf)))}
    }
    .into_any()
}

fn export(app: App) -> AnyView {
    let settings = app.derive_from_run(|run| run.state.settings.clone());
    let caveats = move || {
        let conf = app.lab.imported.get().map_or_else(|| Arc::new(Conf::empty()), |(_, conf)| conf);
        conf.caveats(&settings.read())
            .sentences()
            .into_iter()
            .map(|text| view! { <p class="caution">{text}</p> })
            .collect_view()
    };
    let changes = move || {
        let (_, conf) = app.lab.imported.get()?;
        let text = match &changes(&conf, &settings.read())[..] {
            [] => "Your file would come back unchanged.".into(),
            changes => format!("Your file would change in {}.", changes.join("; ")),
        };
        Some(view! { <p>{text}</p> })
    };
    let which = app.derive(move || {
        let pane = app.session.read_value().pane();
        app.is_comparing().then(|| format!("Two runs are open. This exports the one on the {pane}; a click on the other's title switches."))
    });
    let ours = move || {
        _ = browser::download("playerbots.conf", Conf::write(&settings.get_untracked()).as_bytes())
    };
    let profile = move || {
        let profile = Profile::of(&words::title(&app.scenario()), &settings.get_untracked());
        browser::download("profile.json", profile.to_json().as_bytes());
    };
    view! {
        <h3>"Export"</h3>
        {hint("These are the settings as they are at this tick. A configuration file cannot carry the scene, priorities, the curve, pitfalls or the scheduler.")}
        {move || which.get().map(|text| view! { <p class="caution">{text}</p> })}
        {changes}
        <div class="actions">
            {move || app.lab.imported.read().is_some().then(|| button("My file, with the changes", "button primary", move || app.export_conf(&settings.get_untracked())))}
            {button("Just our keys", "button", ours)} {button("A weight profile", "button", profile)}
        </div>
        {caveats}
    }
    .into_any()
}

/// Each setting that an export would rewrite or add, from what to what.
fn changes(conf: &Conf, settings: &Settings) -> Vec<String> {
    let mut given = Settings::default();
    conf.values().for_each(|(setting, value)| setting.write(&mut given.tuning, &value));
    let changed =
        Setting::all().iter().filter(|it| Conf::carries(it) && given.get(it) != settings.get(it));
    changed.map(|it| format!("{}, {} to {}", it.key(), given.get(it), settings.get(it))).collect()
}

fn summary(app: App, name: &str, conf: &Conf) -> AnyView {
    let row = |note: &Note| {
        view! {
            <tr class:missed=note.is_warning()>
                <td>{note.line}</td><td><code>{note.key.clone()}</code></td><td>{format!("{} {}", note.fate, note.on_server.unwrap_or_default())}</td>
            </tr>
        }
    };
    let table = |label: &'static str, is_foreign: bool| {
        let rows = conf
            .notes()
            .iter()
            .filter(|note| (note.fate == Fate::Foreign) == is_foreign)
            .take(MOST_NOTES);
        view! { <table class="notes" aria-label=label><tbody>{rows.map(row).collect_view()}</tbody></table> }
    };
    let has_ours = conf.values().next().is_some();
    let is_linear =
        app.derive_from_run(|run| run.scenario.settings().tuning.curve != Curve::Server);
    let use_curve = move || {
        app.apply(
            &Setting::find("scoring.curve").into_iter().map(|it| (it, "server".into())).collect(),
        )
    };
    view! {
        <h3>{name.to_owned()}</h3>
        <p role="status">{conf.summary()}</p>
        {move || (has_ours && is_linear.get()).then(|| view! {
            <p class="why-not">"A server bends each category's score with a curve of its own, which no file names. " {button("Use the server's curve", "link", use_curve)}</p>
        })}
        {table("What became of each line", false)}
        {conf.notes().iter().any(|note| note.fate == Fate::Foreign).then(|| view! {
            <details class="hand-in"><summary>"Other people's keys"</summary>{table("Other people's keys", true)}</details>
        })}
    }
    .into_any()
}
