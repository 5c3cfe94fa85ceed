//! A browser's storage and clock, in memory.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use arena_workspace::host::{Host, Store};

/// Work takes time, and the same on every machine: the clock goes on by this whenever it is read.
const MS_PER_READING: f64 = 0.1;

#[derive(Default)]
pub struct Memory {
    texts: RefCell<BTreeMap<String, String>>,
    /// In bytes. `None` is no limit.
    capacity: Cell<Option<usize>>,
}

impl Memory {
    pub fn get(&self, key: &str) -> Option<String> {
        self.texts.borrow().get(key).cloned()
    }

    pub fn put(&self, key: &str, text: &str) {
        self.texts.borrow_mut().insert(key.into(), text.into());
    }

    /// Leaves no room beyond what is taken, as when another site's data has filled the disk.
    pub fn fill(&self) {
        self.capacity.set(Some(self.bytes()));
    }

    pub fn make_room(&self) {
        self.capacity.set(None);
    }

    pub fn is_limited(&self) -> bool {
        self.capacity.get().is_some()
    }

    fn bytes(&self) -> usize {
        self.texts.borrow().values().map(String::len).sum()
    }
}

/// What all tabs share.
#[derive(Default)]
pub struct Browser {
    pub storage: Memory,
    clock_ms: Cell<f64>,
    ids_given: Cell<u32>,
}

impl Browser {
    pub fn new() -> Rc<Self> {
        Rc::default()
    }

    /// The keys are without their common prefix.
    pub fn with(texts: &[(&str, &str)]) -> Rc<Self> {
        let browser = Self::new();
        for (key, text) in texts {
            browser.storage.put(&format!("arbiter-arena.v1.{key}"), text);
        }
        browser
    }

    pub fn wait(&self, ms: f64) {
        self.clock_ms.set(self.clock_ms.get() + ms);
    }
}

pub struct TabHost {
    pub browser: Rc<Browser>,
    pub storage: Memory,
}

impl TabHost {
    pub fn new(browser: &Rc<Browser>) -> Rc<Self> {
        Rc::new(Self { browser: Rc::clone(browser), storage: Memory::default() })
    }

    fn memory(&self, store: Store) -> &Memory {
        match store {
            Store::Tab => &self.storage,
            Store::Browser => &self.browser.storage,
        }
    }
}

impl Host for TabHost {
    fn now_ms(&self) -> f64 {
        self.browser.wait(MS_PER_READING);
        self.browser.clock_ms.get()
    }

    fn unix_time_ms(&self) -> u64 {
        self.browser.wait(1.0);
        1_800_000_000_000 + self.now_ms() as u64
    }

    fn date_and_time(&self) -> String {
        "2027-01-15 08:00".into()
    }

    fn unique_id(&self) -> String {
        let given = &self.browser.ids_given;
        given.set(given.get() + 1);
        format!("id-{}", given.get())
    }

    fn read(&self, store: Store, key: &str) -> Option<String> {
        self.memory(store).get(key)
    }

    fn write(&self, store: Store, key: &str, text: &str) -> bool {
        let memory = self.memory(store);
        let others = memory.bytes() - self.read(store, key).map_or(0, |old| old.len());
        let fits = memory.capacity.get().is_none_or(|bytes| others + text.len() <= bytes);
        if fits {
            memory.put(key, text);
        }
        fits
    }

    fn remove(&self, store: Store, key: &str) {
        self.memory(store).texts.borrow_mut().remove(key);
    }
}
