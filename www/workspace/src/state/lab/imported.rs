//! The imported configuration file.

use arbiter_arena::scenario::{Conf, limits, pack, unpack};

use crate::host::Store;
use crate::saved::storage::{Storage, StorageKey};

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
    pub(crate) fn load(storage: &Storage) -> Option<Self> {
        let stored: Option<(String, String)> = storage.read(Store::Tab, StorageKey::LabFile);
        storage.remove(Store::Tab, StorageKey::LabFile);
        let (name, packed) = stored?;
        let conf = Conf::from_bytes(&unpack(&packed, limits::CONF_BYTES).ok()?).ok()?;
        let conf = Conf::from_bytes(conf.own_lines().as_bytes()).ok()?;
        let imported = Self { name, conf, is_whole: false };
        imported.store(storage);
        Some(imported)
    }

    /// Says whether there was room.
    pub(crate) fn store(&self, storage: &Storage) -> bool {
        let packed = pack(self.conf.own_lines().as_bytes());
        storage.remove(Store::Tab, StorageKey::LabFile);
        storage.write(Store::Tab, StorageKey::LabFile, &(&self.name, packed))
    }
}
