//! The watched bot's brain or class as text. A text that does not fit is kept with the work.

use arbiter_arena::scenario::{BotSpec, Document, Draft, InputError, TextKind};
use arbiter_arena::session::Since;
use leptos::prelude::*;

use crate::state::App;
use crate::state::brain::BotDraft;

impl App {
    /// What its box shows: the draft that is waiting, or else the text as the scenario has it.
    pub fn draft(self, kind: TextKind) -> Option<Draft> {
        let bot = self.runs.watched_spec()?;
        if kind == TextKind::Class && !self.may_change_own_class() {
            return None;
        }
        if let Some(waiting) =
            self.saved.notes.read().drafts.iter().find(|it| self.is_draft_for(it, kind, &bot))
        {
            return Some(waiting.draft.clone());
        }
        let text = self.runs.with_document(|it| it.text_of(kind, &bot))?;
        Some(Draft { kind, base: text.clone(), text })
    }

    pub fn fault_in(self, draft: &Draft) -> Option<InputError> {
        self.runs.session.read_value().edited(|document| self.write_draft(document, draft)).err()
    }

    pub fn enter_text(self, kind: TextKind, text: String) {
        let Some(bot) = self.runs.watched_spec() else { return };
        let Some(shown) = untrack(|| self.draft(kind)) else { return };
        let draft = Draft { text, ..shown };
        let fits = self.fault_in(&draft).is_none();
        if fits && draft.text != draft.base {
            self.try_edit(|document| self.write_draft(document, &draft));
        }
        self.amend_notes(|notes| {
            notes.drafts.retain(|it| !self.is_draft_for(it, kind, &bot));
            if !fits {
                notes.drafts.push(BotDraft::new(&bot, draft));
            }
        });
    }

    pub fn discard_draft(self, kind: TextKind) {
        if let Some(bot) = self.runs.watched_spec() {
            self.amend_notes(|notes| notes.drafts.retain(|it| !self.is_draft_for(it, kind, &bot)));
        }
    }

    fn is_draft_for(self, draft: &BotDraft, kind: TextKind, bot: &BotSpec) -> bool {
        self.runs.with_document(|document| draft.is_for(kind, bot, document))
    }

    fn write_draft(self, document: &mut Document, draft: &Draft) -> Result<(), InputError> {
        let Some(bot) = self.runs.watched_spec() else { return Ok(()) };
        let now_ms = self.runs.session.read_value().edit_time_ms(Since::Now);
        if draft.kind == TextKind::Brain {
            self.keep_to_students_side(document, &bot.name, now_ms);
        }
        document.apply_draft(draft, &bot.name, now_ms)
    }
}
