//! Names for a game's own sources.

use super::SourceId;

/// Gives each name a [`SourceId::Custom`], and finds the name again. An id stays a small number,
/// since every request and every record carries one.
///
/// ```
/// use arbiter_arena::movement::{NamedPriority, SourceNames};
///
/// let mut names = SourceNames::default();
/// let fishing = names.id("fishing");
/// assert_eq!(names.id("fishing"), fishing);
/// assert_eq!(names.name(fishing), Some("fishing"));
/// assert_eq!(names.name(NamedPriority::Kiting.into()), Some("kiting"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct SourceNames(Vec<String>);

impl SourceNames {
    /// Ids are given out in the order in which names are first seen, which is also how a tie
    /// between equal priorities is settled.
    pub fn id(&mut self, name: &str) -> SourceId {
        let id = self.peek(name);
        if self.name(id).is_none() {
            self.0.push(name.into());
        }
        id
    }

    /// The id that a name has or would get. It keeps no new name, and so suits a dry run.
    pub fn peek(&self, name: &str) -> SourceId {
        let number = self.0.iter().position(|known| known == name).unwrap_or(self.0.len());
        SourceId::Custom(number as u32)
    }

    /// `None` for a forced movement, and for a number that was not given out here.
    pub fn name(&self, source: SourceId) -> Option<&str> {
        match source {
            SourceId::Named(rung) => Some(rung.into()),
            SourceId::Custom(number) => self.0.get(number as usize).map(String::as_str),
            SourceId::Forced => None,
        }
    }
}
