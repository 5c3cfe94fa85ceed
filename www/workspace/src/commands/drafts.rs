//! A bot's brain or class as text. A text that does not fit is kept with the work.

use arbiter_arena::scenario::{
    BotSpec, Document, Draft, EntityId, Facet, FacetPart, InputError, TextKind,
};

use crate::saved::work::BotDraft;
use crate::state::Workspace;
use crate::steps::Handled;
use crate::steps::editing::try_edit;

/// What a box shows: the draft that is waiting, or else the text as the scenario has it.
pub fn shown(workspace: &Workspace, bot: &BotSpec, kind: TextKind) -> Option<Draft> {
    if kind == TextKind::Class && !workspace.may_change_class_of(bot) {
        return None;
    }
    let document = workspace.runs.document();
    if let Some(waiting) =
        workspace.saved.notes.drafts.iter().find(|draft| draft.is_for(kind, bot, document))
    {
        return Some(waiting.draft.clone());
    }
    let text = document.text_of(kind, bot)?;
    Some(Draft { kind, base: text.clone(), text })
}

pub fn fault_in(workspace: &Workspace, bot: &EntityId, draft: &Draft) -> Option<InputError> {
    let context = BrainEditContext::of(workspace);
    workspace.runs.session.version_after(|document| context.write_draft(document, bot, draft)).err()
}

pub(super) fn enter(
    workspace: &mut Workspace,
    id: &EntityId,
    bot: &BotSpec,
    kind: TextKind,
    text: String,
) -> Handled {
    let Some(shown) = shown(workspace, bot, kind) else { return Ok(()) };
    let draft = Draft { text, ..shown };
    let fits = fault_in(workspace, id, &draft).is_none();
    discard(workspace, bot, kind);
    if !fits {
        workspace.saved.amend_notes(|notes| notes.drafts.push(BotDraft::new(bot, draft)));
    } else if draft.text != draft.base {
        let context = BrainEditContext::of(workspace);
        try_edit(workspace, &|document| context.write_draft(document, id, &draft))?;
    }
    Ok(())
}

pub(super) fn discard(workspace: &mut Workspace, bot: &BotSpec, kind: TextKind) {
    let document = workspace.runs.document();
    workspace.saved.notes.drafts.retain(|draft| !draft.is_for(kind, bot, document));
}

/// What an edit of a brain has to know of the workspace.
#[derive(Clone, Copy)]
pub(super) struct BrainEditContext {
    pub now_ms: u32,
    is_students_brain: bool,
}

impl BrainEditContext {
    pub fn of(workspace: &Workspace) -> Self {
        let may_change_brains = workspace.study.allows(&Facet::Part(FacetPart::Brains));
        Self {
            now_ms: workspace.runs.now_ms(),
            is_students_brain: workspace.study.task.is_some() && may_change_brains,
        }
    }

    /// In a task, a change to a brain must not reach the opposition.
    pub fn keep_to_students_side(self, document: &mut Document, bot: &str) {
        if self.is_students_brain {
            document.stop_sharing_brain_of(bot, self.now_ms);
        }
    }

    fn write_draft(self, document: &mut Document, bot: &EntityId, draft: &Draft) -> Handled {
        let Some(bot) = document.name_of(bot) else { return Ok(()) };
        if draft.kind == TextKind::Brain {
            self.keep_to_students_side(document, &bot);
        }
        document.apply_draft(draft, &bot, self.now_ms)
    }
}
