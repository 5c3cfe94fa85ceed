//! The invariants of `docs/architecture.md` that the compiler cannot check.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// These know nothing of each other.
const DESIGNS: [&str; 5] = ["movement", "scoring", "perception", "scheduling", "placement"];
/// Each of these knows the designs, and the layers before it.
const LAYERS: [&str; 8] =
    ["world", "bots", "scenario", "sim", "analysis", "teaching", "session", "lab"];
const OUTSIDE_WORLD: [&str; 7] =
    ["web_sys", "js_sys", "leptos", "wasm_bindgen", "std::fs", "std::env", "std::thread"];

const PAGE: &str = "www/page/src";
/// Each of these knows the layers before it.
const PAGE_LAYERS: [&str; 12] = [
    "browser", "widgets", "drawing", "state", "commands", "canvas", "panels", "hud", "timeline",
    "lab", "study", "shell",
];

fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        if path.is_dir() {
            sources(&path)
        } else {
            vec![(path.clone(), fs::read_to_string(path).unwrap())]
        }
    };
    paths.flat_map(read).collect()
}

/// The first `apart` of the `layers` may not even use each other.
fn assert_layered(root: &str, layers: &[&str], apart: usize) {
    let folders = fs::read_dir(root).unwrap().map(|entry| entry.unwrap().path());
    for folder in folders.filter(|it| it.is_dir() && !it.ends_with("bin")) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        let rank = layers
            .iter()
            .position(|it| *it == name)
            .expect("every folder has a place in the order");
        let allowed = if rank < apart { &layers[rank..=rank] } else { &layers[..=rank] };
        for (path, code) in sources(&folder) {
            assert!(!code.contains("super::super"), "{path:?} should name the module from `crate`");
            for import in code.split("crate::").skip(1) {
                let list = import.strip_prefix('{').and_then(|it| it.split('}').next());
                for used in list.map_or(vec![import], |it| it.split(", ").collect()) {
                    let is_allowed = allowed.iter().any(|it| used.starts_with(it))
                        || (rank >= apart && used.starts_with("sorting"));
                    assert!(is_allowed, "{path:?} uses crate::{used:.30}");
                }
            }
        }
    }
}

#[test]
fn a_folder_of_the_engine_imports_only_from_those_above_it() {
    assert_layered("src", &[&DESIGNS[..], &LAYERS[..]].concat(), DESIGNS.len());
}

#[test]
fn the_engine_touches_nothing_outside_itself() {
    for (path, code) in sources(Path::new("src")).iter().filter(|it| !it.0.starts_with("src/bin")) {
        for word in OUTSIDE_WORLD {
            assert!(!code.contains(word), "{path:?} uses {word}");
        }
    }
}

#[test]
fn a_folder_of_the_page_imports_only_from_those_above_it() {
    assert_layered(PAGE, &PAGE_LAYERS, 0);
}

/// A folder's `mod.rs` both declares its files and holds what they share, so it is left out.
#[test]
fn no_files_of_the_page_import_each_other_in_a_circle() {
    let files = sources(Path::new(PAGE));
    let siblings = |path: &Path, code: &str| -> BTreeSet<PathBuf> {
        let words = code.split("use super::").skip(1).flat_map(|rest| {
            rest.split(';').next().unwrap().split(|it: char| !it.is_alphanumeric() && it != '_')
        });
        let paths = words.map(|word| path.with_file_name(format!("{word}.rs")));
        paths.filter(|it| it != path && files.iter().any(|(file, _)| file == it)).collect()
    };
    let mut imports: BTreeMap<_, _> = (files.iter().filter(|(path, _)| !path.ends_with("mod.rs")))
        .map(|(path, code)| (path.clone(), siblings(path, code)))
        .collect();
    assert!(imports.values().filter(|it| !it.is_empty()).count() > 20);
    while let Some(leaf) = imports.iter().find(|(_, it)| it.is_empty()).map(|it| it.0.clone()) {
        imports.remove(&leaf);
        for it in imports.values_mut() {
            it.remove(&leaf);
        }
    }
    assert_eq!(imports, BTreeMap::new());
}

#[test]
fn a_source_reads_neither_the_arbiters_past_nor_another_source() {
    const HELPERS: [&str; 7] =
        ["crossing", "leading", "pause", "places", "post", "tanking", "wish"];
    let files = sources(Path::new("src/bots/sources"));
    let name = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let own: Vec<_> = files
        .iter()
        .filter(|it| !["mod", "ladder", "asking"].contains(&&name(&it.0)[..]))
        .collect();
    for (path, code) in &own {
        let others = own.iter().map(|it| name(&it.0)).filter(|it| !HELPERS.contains(&&it[..]));
        let banned = [".history()", ".statistics()", ".priorities"].map(String::from);
        for word in others.map(|it| format!("{it}::")).chain(banned) {
            assert!(!code.contains(&word), "{path:?} uses {word}");
        }
    }
}
