//! The one way in. After every command, the run is replayed, refreshed and saved here, once.

use crate::commands::{self, Command};
use crate::effects::{Effects, Redraw};
use crate::state::Workspace;
use crate::steps::{Handled, refreshing, refusing, replaying, saving};

/// The real time for which a user's command replays. Frames go on with what is left, so a short
/// replay never shows, and a long one does not freeze the page.
const REPLAY_BUDGET_MS: f64 = 80.0;

impl Workspace {
    pub fn apply(&mut self, command: Command) -> Effects {
        self.dispatch(command, commands::handle)
    }

    /// As [`apply`](Self::apply), for a command that [is for watching](Command::is_for_watching).
    /// It reaches no code of the editors or the lab, so the page can start before those have loaded.
    pub fn apply_while_loading(&mut self, command: Command) -> Effects {
        self.dispatch(command, commands::handle_while_loading)
    }

    fn dispatch(&mut self, command: Command, handle: fn(&mut Self, Command) -> Handled) -> Effects {
        let is_from_program = matches!(command, Command::FromProgram(_));
        let is_background = matches!(command, Command::Background(_));
        let is_opening = matches!(command, Command::Open(_));
        let field = command.field().cloned();

        if let Err(error) = handle(self, command) {
            if is_opening {
                self.notices.complain("Nothing was opened.", &error);
            } else if !is_from_program {
                refusing::tell_why(self, field.as_ref(), &error);
            }
            self.effects.error = Some(error);
        }
        // Frames come too often for this. They replay for their own time, and say what has changed.
        if !is_background {
            let budget_ms = if is_from_program { f64::INFINITY } else { REPLAY_BUDGET_MS };
            replaying::catch_up(self, self.host.now_ms() + budget_ms);
            self.effects.redraw(Redraw::All);
        }
        if self.effects.redraw == Redraw::All {
            refreshing::refresh(self);
            // A script's answers change the scenario on every tick of play.
            if !(is_background && self.is_running()) {
                saving::save_if_changed(self);
            }
        }
        std::mem::take(&mut self.effects)
    }
}
