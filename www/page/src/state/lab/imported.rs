//! The imported configuration file.

use arbiter_arena::scenario::{Conf, limits, pack, unpack};

use crate::browser::storage::{Key, Store};

/// The last configuration file. It may hold passwords, so it is stored in this tab alone, and never in a link.
pub struct Imported {
    pub name: String,
    pub conf: Conf,
}

impl Imported {
    pub fn load() -> Option<Self> {
        let (name, packed): (String, String) = Store::Tab.read(Key::LabFile)?;
        Some(Self {
            name,
            conf: Conf::from_bytes(&unpack(&packed, limits::CONF_BYTES).ok()?).ok()?,
        })
    }

    /// Says whether there was room.
    pub fn store(&self) -> bool {
        Store::Tab.remove(Key::LabFile);
        Store::Tab.write(Key::LabFile, &(&self.name, pack(&self.conf.to_bytes())))
    }
}
