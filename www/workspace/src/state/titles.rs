//! What sets the two runs of a comparison apart, and their names.

use arbiter_arena::scenario::{Facet, Pane, Setting};
use arbiter_arena::session::Session;
use arbiter_arena::world::TICK_MS;
use enum_map::EnumMap;

use crate::words;

/// What the two runs of a comparison differ in.
pub fn differences(session: &Session) -> Vec<Facet> {
    let rival = session.rival.as_ref().map(|rival| rival.run().scenario().document());
    rival
        .map(|rival| session.document().differences(rival).into_iter().collect())
        .unwrap_or_default()
}

/// Each run is named by what sets it apart.
pub fn titles(session: &Session) -> EnumMap<Pane, String> {
    let scenario = |pane| session.in_pane(pane).map(|timeline| timeline.run().scenario());
    let differences = differences(session);
    let title = |pane: Pane| {
        let (own, other) = (scenario(pane)?, scenario(pane.other())?);
        let side = words::sentence_case(pane);
        let Some(first) = differences.first() else {
            return Some(format!("{side}: not yet different"));
        };
        let more = (differences.len() > 1).then(|| format!(" and {} more", differences.len() - 1));
        let more = more.unwrap_or_default();
        let what = match first {
            Facet::Goal => "goal".into(),
            Facet::Setting(key)
                if own.document().settings.get(key) != other.document().settings.get(key) =>
            {
                let setting = Setting::find(key).ok()?;
                return Some(words::setting_value(setting, &own.settings().get(setting)) + &more);
            }
            Facet::Setting(key) => words::setting(key).to_lowercase(),
            Facet::Part(part) | Facet::Opposition(part) => part.to_string(),
        };
        let since = words::seconds(own.document().first_tick_apart(other.document())? * TICK_MS);
        Some(match [pane, pane.other()].map(|it| session.is_edited(it)) {
            [false, true] => "Without the edit".into(),
            [true, false] => format!("Edited at {since}: {what}{more}"),
            _ => format!("{side}: its own {what}{more}"),
        })
    };
    EnumMap::from_fn(|pane| title(pane).unwrap_or_default())
}
