//! The invariants of `docs/architecture.md` that the compiler cannot check.

use std::fs;
use std::path::{Path, PathBuf};

/// These know nothing of each other.
const DESIGNS: [&str; 5] = ["movement", "scoring", "perception", "scheduling", "placement"];
/// Each of these knows the designs, and the layers before it.
const LAYERS: [&str; 9] =
    ["world", "bots", "scenario", "sim", "analysis", "teaching", "session", "lab", "web"];
const OUTSIDE_WORLD: [&str; 7] =
    ["web_sys", "js_sys", "leptos", "wasm_bindgen", "std::fs", "std::env", "std::thread"];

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

#[test]
fn a_folder_imports_only_from_those_above_it() {
    let all = [&DESIGNS[..], &LAYERS[..]].concat();
    let folders = fs::read_dir("src")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|it| it.is_dir() && !it.ends_with("bin"));
    for folder in folders {
        let name = folder.file_name().unwrap().to_str().unwrap();
        let rank =
            all.iter().position(|it| *it == name).expect("every folder has a place in the order");
        let allowed = if rank < DESIGNS.len() { &all[rank..=rank] } else { &all[..=rank] };
        for (path, code) in sources(&folder) {
            assert!(!code.contains("super::super"), "{path:?} should name the module from `crate`");
            for import in code.split("crate::").skip(1) {
                assert!(
                    allowed.iter().any(|it| import.starts_with(it)),
                    "{path:?} uses crate::{import:.30}"
                );
            }
            for word in OUTSIDE_WORLD.iter().filter(|_| name != "web") {
                assert!(!code.contains(word), "{path:?} uses {word}");
            }
        }
    }
}
