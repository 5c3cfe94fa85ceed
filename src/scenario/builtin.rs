//! The scenarios that ship in `www/scenarios/`.

use include_dir::{Dir, include_dir};

use super::{InputError, Scenario};
use crate::sorting::Sort;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/www/scenarios");

impl Scenario {
    /// The names of the built-in scenarios, in alphabetical order.
    pub fn builtin_names() -> Vec<&'static str> {
        let paths = FILES.files().filter_map(|file| file.path().to_str());
        let mut names: Vec<_> = paths.filter_map(|path| path.strip_suffix(".json")).collect();
        names.order_by(Ord::cmp);
        names
    }

    /// A built-in scenario, such as `void-zone`.
    pub fn builtin(name: &str) -> Result<Self, InputError> {
        let file = FILES.get_file(format!("{name}.json")).ok_or_else(|| {
            InputError::unknown("scenario", "built-in scenario", name, Self::builtin_names())
        })?;
        Self::from_bytes(file.contents())
    }
}
