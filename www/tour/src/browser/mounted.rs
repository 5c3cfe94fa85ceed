//! A figure with its elements.

use arbiter_arena::glam::Vec2;
use web_sys::Element;

use super::{all, set_attribute};
use crate::figure::{Figure, Handle, Line};
use crate::picture::SIZE;

pub struct Mounted {
    pub root: Element,
    pub figure: Box<dyn Figure>,
    pub handles: Vec<Element>,
    picture: Slot,
    code: Slot,
    caption: Slot,
}

/// An element, with the markup that it was last given.
struct Slot(Element, String);

impl Mounted {
    pub fn new(root: Element, figure: Box<dyn Figure>) -> Self {
        let slot = |selector| Slot(all(&root, selector).remove(0), String::new());
        let (picture, code, caption) = (slot(".stage svg"), slot(".code"), slot(".caption"));
        Self { handles: all(&root, ".handle"), root, figure, picture, code, caption }
    }

    pub fn play(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.figure.step());
        self.draw();
    }

    pub fn draw(&mut self) {
        let frame = self.figure.show();
        self.picture.fill(frame.picture.svg);
        self.code.fill(frame.code.iter().map(Line::to_html).collect());
        self.caption.fill(frame.caption);
        for (element, Handle { at, radius, position }) in self.handles.iter().zip(frame.handles) {
            let (Vec2 { x, y }, width) = (at / SIZE * 100.0, 200.0 * radius / SIZE.x);
            set_attribute(element, "style", &format!("left:{x:.1}%;top:{y:.1}%;width:{width:.1}%"));
            let is_upright = element.has_attribute("aria-orientation");
            let value = if is_upright { 100.0 - y } else { x };
            set_attribute(element, "aria-valuenow", &format!("{value:.0}"));
            set_attribute(element, "aria-valuetext", &position);
        }
    }

    /// The place in the picture that lies under a place on the screen.
    pub fn locate(&self, on_screen: Vec2) -> Vec2 {
        let stage = self.picture.0.get_bounding_client_rect();
        let corner = Vec2::new(stage.left() as f32, stage.top() as f32);
        (on_screen - corner) * SIZE.x / stage.width() as f32
    }
}

impl Slot {
    fn fill(&mut self, markup: String) {
        if markup != self.1 {
            self.0.set_inner_html(&markup);
            self.1 = markup;
        }
    }
}
