//! Undo and redo. Every edit makes a new version, so they are two stacks, and need no inverses.

/// How many edits can be undone.
const DEPTH: usize = 200;

pub struct History<T> {
    undo: Vec<T>,
    redo: Vec<T>,
    gesture: Gesture,
}

/// The edits of one drag are one step to undo.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gesture {
    None,
    Begun,
    HasEdited,
}

impl<T> History<T> {
    pub fn new() -> Self {
        Self { undo: Vec::new(), redo: Vec::new(), gesture: Gesture::None }
    }

    /// Takes the version that an edit has just replaced.
    pub fn record(&mut self, before: T) {
        if self.gesture != Gesture::HasEdited {
            self.undo.push(before);
            self.undo.drain(..self.undo.len().saturating_sub(DEPTH));
        }
        if self.gesture == Gesture::Begun {
            self.gesture = Gesture::HasEdited;
        }
        self.redo.clear();
    }

    /// Trades the present version for the one before it.
    pub fn undo(&mut self, present: T) -> Option<T> {
        self.undo.pop().inspect(|_| self.redo.push(present))
    }

    pub fn redo(&mut self, present: T) -> Option<T> {
        self.redo.pop().inspect(|_| self.undo.push(present))
    }

    /// What there is to undo and to redo, each with the nearest step last.
    pub fn stacks(&self) -> [&[T]; 2] {
        [&self.undo, &self.redo]
    }

    pub fn set_stacks(&mut self, [undo, redo]: [Vec<T>; 2]) {
        self.undo = undo;
        self.redo = redo;
    }

    /// The version before the present one.
    pub fn last(&self) -> Option<&T> {
        self.undo.last()
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn begin_gesture(&mut self) {
        self.gesture = Gesture::Begun;
    }

    pub fn end_gesture(&mut self) {
        self.gesture = Gesture::None;
    }

    /// Whether the next edit goes on with an earlier one.
    pub fn is_mid_gesture(&self) -> bool {
        self.gesture == Gesture::HasEdited
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture != Gesture::None
    }
}
