//! The imported configuration file.

use arbiter_arena::scenario::{Conf, limits, pack, unpack};

use crate::browser::storage::{Key, Store};

/// The last configuration file. It may hold passwords, and a browser writes even a tab's store to
/// disk, so only our own lines of it are stored.
pub struct Imported {
    pub name: String,
    pub conf: Conf,
    /// After a reload only our own lines are left.
    pub is_whole: bool,
}

impl Imported {
    /// Release 0.2.0 stored the whole file, so what is found is stored again.
    pub fn load() -> Option<Self> {
        let stored: Option<(String, String)> = Store::Tab.read(Key::LabFile);
        Store::Tab.remove(Key::LabFile);
        let (name, packed) = stored?;
        let conf = Conf::from_bytes(&unpack(&packed, limits::CONF_BYTES).ok()?).ok()?;
        let conf = Conf::from_bytes(conf.own_lines().as_bytes()).ok()?;
        let imported = Self { name, conf, is_whole: false };
        imported.store();
        Some(imported)
    }

    /// Says whether there was room.
    pub fn store(&self) -> bool {
        Store::Tab.remove(Key::LabFile);
        Store::Tab.write(Key::LabFile, &(&self.name, pack(self.conf.own_lines().as_bytes())))
    }
}
