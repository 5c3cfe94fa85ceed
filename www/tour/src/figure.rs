//! What a figure takes from the reader, and what it shows.

use arbiter_arena::glam::Vec2;
use strum::EnumString;

use crate::picture::{Ink, Picture};

/// The step of every toy world.
pub const FRAME_MS: u32 = 16;

pub trait Figure {
    /// A switch gives 0 or 1, a slider its number, and a button 1.
    fn operate(&mut self, control: Control, value: f32);

    /// `handle` is an index into the frame's handles, and `to` a place in the picture.
    fn drag(&mut self, _handle: usize, _to: Vec2) {}

    /// Lets [`FRAME_MS`] pass.
    fn step(&mut self) {}

    fn show(&self) -> Frame;
}

/// The `data-control` of an input or a button.
#[derive(Clone, Copy, Debug, PartialEq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Control {
    /// Whether the chapter's design is in use.
    Design,
    Swap,
    Priority,
    KeepOut,
    Battery,
    Margin,
    StepBlue,
    StepViolet,
    Interval,
    Pop,
    Hang,
    SendToAttic,
    SendToGarden,
    FinishLoading,
    Resize,
    PrepareAgain,
    StartOver,
}

#[derive(Default)]
pub struct Frame {
    pub picture: Picture,
    pub handles: Vec<Handle>,
    /// At most eight lines.
    pub code: Vec<Line>,
    /// A screen reader speaks it whenever it changes, so it holds no running count.
    pub caption: String,
}

/// Something in the picture that can be dragged.
pub struct Handle {
    pub at: Vec2,
    pub radius: f32,
    /// Where it is, in words.
    pub position: String,
}

pub struct Line {
    pub code: String,
    /// What the line did on this frame, and the colour in which it lights up.
    pub effect: Option<(Ink, String)>,
    /// How much of the line lights up, from 0 to 1. A score's line is its bar.
    pub share: f32,
    /// It ran, but another line had its way.
    pub is_overruled: bool,
}

impl Line {
    pub fn new(code: impl Into<String>) -> Self {
        Self { code: code.into(), effect: None, share: 1.0, is_overruled: false }
    }

    pub fn lit(self, ink: Ink, note: impl Into<String>) -> Self {
        Self { effect: Some((ink, note.into())), ..self }
    }

    pub fn lit_if(self, has_run: bool, ink: Ink, note: impl Into<String>) -> Self {
        if has_run { self.lit(ink, note) } else { self }
    }

    pub fn to_html(&self) -> String {
        let code = self.code.replace('<', "&lt;");
        let Some((ink, note)) = &self.effect else {
            return format!("<li><code>{code}</code></li>");
        };
        let percent = self.share * 100.0;
        let code = if self.is_overruled { format!("<s>{code}</s>") } else { code };
        format!(
            r#"<li class="lit {ink}" style="--share:{percent:.0}%"><code>{code}</code> <span>{note}</span></li>"#
        )
    }
}
