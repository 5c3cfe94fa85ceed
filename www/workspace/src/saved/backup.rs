//! All saved work and the progress in the lessons, as one file.

use arbiter_arena::scenario::{InputError, decode};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::entries::ShelfEntries;
use super::progress::LessonProgress;

const VERSION: u32 = 1;

/// Many times what a browser stores, so that whatever has been exported can be imported.
pub const BACKUP_BYTES: usize = 256 << 20;

#[derive(Serialize, Deserialize)]
struct Backup<W> {
    /// The format's version. The key tells the file from a scenario.
    arbiter_arena_backup: u32,
    #[serde(default)]
    work: W,
    #[serde(default)]
    lessons: LessonProgress,
}

pub fn write(work: ShelfEntries, lessons: LessonProgress) -> String {
    let backup = Backup { arbiter_arena_backup: VERSION, work, lessons };
    serde_json::to_string_pretty(&backup).expect("a backup's keys are all strings")
}

pub fn read(bytes: &[u8]) -> Result<(ShelfEntries, LessonProgress), InputError> {
    if bytes.len() > BACKUP_BYTES {
        return Err(InputError::new("size", "it is over the limit of 256 MB for saved work"));
    }
    let text = decode(bytes);
    let mut reader = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
    let backup: Backup<Vec<Box<RawValue>>> = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| InputError::new(error.path(), error.inner()))?;
    if backup.arbiter_arena_backup != VERSION {
        let cause = format!("this Arbiter Arena reads version {VERSION} alone");
        return Err(InputError::new("arbiter_arena_backup", cause));
    }
    Ok((ShelfEntries::sort_out(backup.work), backup.lessons))
}
