//! The canvas's colours. They come from `theme.css`, so the canvas and the panels always agree.

use arbiter_arena::movement::{Band, Mapping, Priority};
use arbiter_arena::world::Faction;
use enum_map::{Enum, EnumMap};
use leptos::prelude::window;
use strum::Display;

use crate::browser;

/// Each is the CSS variable of the same name.
#[derive(Clone, Copy, Enum, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Ink {
    Floor,
    Grid,
    Line,
    Wall,
    Text,
    Muted,
    Accent,
    Fire,
    Warning,
    Health,
    Enemy,
    Blue,
    Red,
    Spread,
    #[strum(serialize = "line-0")]
    Good,
    BandCritical,
    BandVeryHigh,
    BandHigh,
    BandMedium,
    BandLow,
    BandMinimal,
}

#[derive(Default)]
pub struct Palette {
    colours: EnumMap<Ink, String>,
    read_as_dark: Option<bool>,
}

impl Palette {
    /// Reads the colours again if the theme has changed, and says whether it had.
    pub fn follow_theme(&mut self, element: &web_sys::Element) -> bool {
        let is_dark = !browser::matches_media("(prefers-color-scheme: light)");
        if self.read_as_dark.replace(is_dark) == Some(is_dark) {
            return false;
        }
        let style = window().get_computed_style(element).ok().flatten();
        let read = |ink| style.as_ref()?.get_property_value(&format!("--{ink}")).ok();
        self.colours = EnumMap::from_fn(|ink: Ink| read(ink).unwrap_or_default());
        true
    }
}

impl std::ops::Index<Ink> for Palette {
    type Output = str;

    fn index(&self, ink: Ink) -> &str {
        &self.colours[ink]
    }
}

impl From<Faction> for Ink {
    fn from(team: Faction) -> Self {
        match team {
            Faction::Blue => Self::Blue,
            Faction::Red => Self::Red,
            Faction::Enemies => Self::Enemy,
        }
    }
}

impl From<Priority> for Ink {
    fn from(priority: Priority) -> Self {
        match Mapping::from(priority).band {
            Band::Critical => Self::BandCritical,
            Band::VeryHigh => Self::BandVeryHigh,
            Band::High => Self::BandHigh,
            Band::Medium => Self::BandMedium,
            Band::Low => Self::BandLow,
            Band::Minimal => Self::BandMinimal,
        }
    }
}
