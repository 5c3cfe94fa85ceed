//! The work on screen, among all that is saved.

use arbiter_arena::session::{Session, Version};

use crate::host::Store;
use crate::saved::entries::ShelfEntries;
use crate::saved::shelf::Shelf;
use crate::saved::storage::{Storage, StorageKey};
use crate::saved::work::{Bookmark, Work, WorkNotes};

pub struct SavedWork {
    /// The id of the work on screen.
    pub id: String,
    /// The work on screen holds edits that exist nowhere else.
    pub is_own: bool,
    /// The notes on the work on screen.
    pub notes: WorkNotes,
    /// All own work as it was last read from the shelf, the newest first.
    pub listed: ShelfEntries,
    /// What has been deleted since the page was loaded, and can be put back.
    pub deleted: Vec<Work>,
    /// While one of the lab's runs is on screen in place of the work.
    pub viewing: Option<Viewing>,
    /// How often something has been opened.
    pub openings: u32,
    pub(crate) shelf: Shelf,
    /// The edition that this tab last read or wrote. A shelf with another one has had it from another tab.
    pub(crate) base_edition: String,
    /// What was open before the task.
    pub(crate) sandbox: Option<Work>,
    /// `None` makes the next command save.
    pub(crate) last_saved: Option<SavedState>,
    /// The frames that have begun since the work was opened.
    pub(crate) frames_since_opening: u32,
}

pub struct Viewing {
    pub caption: String,
    /// The work that waits, and its session, which has its place and its steps to undo.
    pub(crate) work: Work,
    pub(crate) session: Session,
}

/// All that is saved as soon as it changes. The tick and the selection go along with these, and are
/// saved when the page is left.
#[derive(PartialEq)]
pub(crate) struct SavedState {
    pub openings: u32,
    pub version: Version,
    pub notes: WorkNotes,
    pub bookmark: Option<Bookmark>,
    pub student: Option<String>,
    pub is_own: bool,
    pub is_playing: bool,
    pub is_overlaid: bool,
    pub edits_both: bool,
}

impl SavedWork {
    pub(crate) fn load(storage: &Storage) -> Self {
        let shelf = Shelf::new(storage.clone());
        Self {
            id: String::new(),
            is_own: false,
            notes: WorkNotes::default(),
            listed: shelf.all(),
            deleted: Vec::new(),
            viewing: None,
            openings: 0,
            shelf,
            base_edition: String::new(),
            sandbox: storage.read(Store::Tab, StorageKey::Sandbox),
            last_saved: None,
            frames_since_opening: 0,
        }
    }

    pub(crate) fn read_shelf(&mut self) {
        self.listed = self.shelf.all();
        self.deleted.retain(|gone| self.listed.work.iter().all(|work| work.id != gone.id));
    }

    /// Makes the work on screen a continuation of `work`.
    pub(crate) fn continue_with(&mut self, work: &Work) {
        self.id.clone_from(&work.id);
        self.is_own = work.is_own;
        self.base_edition.clone_from(&work.edition);
    }

    /// Corrections and drafts make work the user's own, although they change no scenario.
    pub(crate) fn amend_notes(&mut self, change: impl FnOnce(&mut WorkNotes)) {
        change(&mut self.notes);
        if !self.notes.own_part().is_empty() {
            self.is_own = true;
        }
    }
}
