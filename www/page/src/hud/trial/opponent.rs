//! The menu of the brains that one's own can be measured against.

use arbiter_arena::scenario::BrainFile;
use arena_workspace::commands::WorkbenchCommand;
use arena_workspace::state::trial::BrainTrial;
use leptos::prelude::*;

use super::attempts::played_so_far;
use crate::app::App;
use crate::widgets::fields::FormField;
use crate::widgets::{choice, field};

const DEFAULT: &str = "The default";
const PASTED: &str = "A pasted one…";
/// The built-in brain that is the default but for going by the ordered list.
const LIST: &str = "Listkeeper";

pub fn opponent(app: App, trial: Memo<Option<BrainTrial>>) -> AnyView {
    let chosen = app.derive(|workspace| workspace.opponent());
    let attempts = played_so_far(app, trial);
    let is_pasting = RwSignal::new(false);
    let menu = move || {
        let earlier = attempts.get().into_iter();
        let earlier = earlier.map(|it| BrainFile::new(&format!("Attempt {}", it.number), it.brain));
        let mut files: Vec<_> = BrainFile::builtins().chain(earlier).collect();
        let chosen = chosen.get();
        let is_listed = |chosen: &BrainFile| files.iter().any(|it| it.name() == chosen.name());
        files.extend(chosen.clone().filter(|it| !is_listed(it)));
        let place =
            chosen.and_then(|chosen| files.iter().position(|it| it.name() == chosen.name()));
        let shown = match is_pasting.get() {
            true => PASTED.into(),
            false => place.map_or(DEFAULT.into(), |it| it.to_string()),
        };
        let option = |(place, file): (usize, &BrainFile)| match file.name() {
            LIST => (place.to_string(), format!("{LIST} (the list)")),
            name => (place.to_string(), name.to_owned()),
        };
        let mut options = vec![(DEFAULT.to_owned(), DEFAULT.to_owned())];
        options.extend(files.iter().enumerate().map(option));
        options.push((PASTED.into(), PASTED.into()));
        let choose = move |value: String| {
            if value != PASTED {
                let file = value.parse().ok().and_then(|place: usize| files.get(place));
                app.send(WorkbenchCommand::ChooseOpponent(file.cloned().map(Box::new)));
            }
            is_pasting.set(value == PASTED);
        };
        field("Opponent", choice(options, move || shown.clone(), choose))
    };
    let paste = move |text: String| {
        if !text.trim().is_empty()
            && app.try_send(WorkbenchCommand::PasteOpponent(text).into()).is_ok()
        {
            is_pasting.set(false);
        }
    };
    let paste_box = move || {
        is_pasting
            .get()
            .then(|| FormField::new(app, "Link or file's text").text(String::new, paste))
    };
    (menu, paste_box).into_any()
}
