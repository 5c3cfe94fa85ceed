//! Settings on their way out, as a configuration file or a weight profile.

use arbiter_arena::scenario::{Conf, Profile, Setting, Settings};
use arena_workspace::commands::LabCommand;
use arena_workspace::state::lab::imported::Imported;
use arena_workspace::{Workspace, words};
use leptos::prelude::*;

use crate::app::App;
use crate::app::runs::SameArc;
use crate::browser;
use crate::widgets::files::read_chosen_files;
use crate::widgets::{button, caution, command_button, hint};

pub fn export(app: App) -> AnyView {
    let (settings, imported) = (app.derive(Workspace::exported_settings), imported_file(app));
    let own_file = move || {
        let (file, settings) = (imported.get()?.0, settings.get());
        let text = match &changes(&file.conf, &settings)[..] {
            [] => "Your file would come back unchanged.".into(),
            changes => format!("Your file would change in {}.", changes.join("; ")),
        };
        if !file.is_whole {
            return Some(
                view! {
                    <p>{text}</p>
                    {ask_for_file(app)}
                }
                .into_any(),
            );
        }
        let needs_mending = !file.conf.caveats(&settings).misread.is_empty();
        let mend = move || app.download(&file.name, &file.conf.mended(&settings));
        Some(view! {
            <p>{text}</p>
            <div class="actions">
                {command_button(
                    app,
                    "My file, with the changes",
                    "button primary",
                    LabCommand::ExportConf,
                )} {needs_mending.then(|| button("The same, mended for a server", "button", mend))}
            </div>
        }.into_any())
    };
    let caveats = move || {
        let caveats = match imported.get() {
            Some(SameArc(file)) => file.conf.caveats(&settings.read()),
            None => Conf::empty().caveats(&settings.read()),
        };
        caveats.sentences().into_iter().map(caution).collect_view()
    };
    let which = app.runs.derive(move || {
        let pane = app.runs.pane();
        app.runs.is_comparing().then(|| {
            format!(
                "Two runs are open. This exports the one on the \
            {pane}; a click on the other's title switches."
            )
        })
    });
    let profile = move || {
        let profile = Profile::of(&words::title(&app.runs.scenario()), &settings.get_untracked());
        app.download("profile.json", profile.to_json().as_bytes());
    };
    view! {
        <h3>"Export"</h3>
        {hint(
            "These are the settings at this tick, and your file's where the scenario has none of \
             its own. The export has no keys for the scene, priorities, the curve, pitfalls or the scheduler.",
        )}
        {move || which.get().map(caution)}
        {own_file}
        <div class="actions">
            {command_button(app, "Just our keys", "button", LabCommand::ExportOwnKeys)}
            {button("A weight profile", "button", profile)}
        </div>
        {caveats}
    }
    .into_any()
}

pub fn imported_file(app: App) -> Memo<Option<SameArc<Imported>>> {
    app.derive(|workspace| workspace.lab.imported.clone().map(SameArc))
}

/// Choosing the file here changes no setting.
fn ask_for_file(app: App) -> AnyView {
    let choose = move |event| {
        read_chosen_files(app, &event, move |files| {
            for (name, bytes) in files {
                app.send(LabCommand::TakeConf { name, bytes });
            }
        });
    };
    view! {
        {hint(
            "A configuration file may hold passwords, so only our own lines of it were kept. To \
             get the whole of it back with your changes, choose it again.",
        )}
        <div class="actions">
            <input type="file" hidden id="whole-file" on:change=choose />
            {button("Choose my file again…", "button primary", || browser::click("#whole-file"))}
        </div>
    }
    .into_any()
}

/// Each setting that would differ once the export was imported again, from what to what.
fn changes(conf: &Conf, settings: &Settings) -> Vec<String> {
    let [old, new] = [conf, &conf.reread(settings)].map(|conf| {
        let mut given = Settings::default();
        conf.values().for_each(|(setting, value)| setting.write(given.tuning_mut(), &value));
        given
    });
    let changed = Setting::all().iter().filter(|it| old.get(it) != new.get(it));
    changed.map(|it| format!("{}, {} to {}", it.key(), old.get(it), new.get(it))).collect()
}
