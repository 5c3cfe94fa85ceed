//! The invariants of `docs/architecture.md` that the compiler cannot check.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use regex_lite::Regex;

use crate::support::{files_in, read};

/// These know nothing of each other.
const DESIGNS: [&str; 5] = ["movement", "scoring", "perception", "scheduling", "placement"];
/// Each of these knows the designs, and the layers before it.
const LAYERS: [&str; 8] =
    ["world", "bots", "scenario", "sim", "analysis", "teaching", "session", "lab"];
const OUTSIDE_WORLD: [&str; 7] =
    ["web_sys", "js_sys", "leptos", "wasm_bindgen", "std::fs", "std::env", "std::thread"];

const WORKSPACE: &str = "www/workspace/src";
const PAGE: &str = "www/page/src";
/// In both of these, a layer knows only those before it.
const WORKSPACE_LAYERS: [&str; 7] =
    ["host", "effects", "words", "saved", "state", "steps", "commands"];
const PAGE_LAYERS: [&str; 11] = [
    "browser", "drawing", "app", "widgets", "canvas", "panels", "hud", "timeline", "lab", "study",
    "shell",
];

/// The library's manual shows each of these in two modules, so both names are released.
const SHARED_TYPE_NAMES: [&str; 6] =
    ["Change", "Command", "OpenGround", "Outcome", "Run", "Terrain"];

fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    files_in(folder, "rs").into_iter().map(|path| (path.clone(), read(path))).collect()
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
fn a_folder_of_the_workspace_or_the_page_imports_only_from_those_above_it() {
    assert_layered(WORKSPACE, &WORKSPACE_LAYERS, 0);
    assert_layered(PAGE, &PAGE_LAYERS, 0);
}

#[test]
fn the_workspace_is_built_without_a_browser() {
    let arguments = "tree --locked --offline --package arena-workspace --edges normal \
                     --target wasm32-unknown-unknown";
    let output = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
    let crates = String::from_utf8(output.stdout).unwrap();
    assert!(crates.contains("arbiter-arena"), "{}", String::from_utf8_lossy(&output.stderr));
    for banned in ["web-sys", "js-sys", "wasm-bindgen", "leptos"] {
        assert!(!crates.contains(banned), "{crates}");
    }
}

/// The first group of each match.
fn find_all<'a>(pattern: &str, code: &'a str) -> BTreeSet<&'a str> {
    let pattern = Regex::new(pattern).unwrap();
    pattern.captures_iter(code).map(|found| found.get(1).unwrap().as_str()).collect()
}

fn types_in(code: &str) -> BTreeSet<&str> {
    find_all(r"(?m)^(?:pub(?:\(.*?\))? )?(?:struct|enum|trait|type) (\w+)", code)
}

#[test]
fn a_type_name_means_one_thing() {
    let roots = ["src", WORKSPACE, PAGE, "www/package/core/src", "www/package/simulation/src"];
    let files = roots.map(|root| sources(Path::new(root))).concat();
    let mut homes = BTreeMap::new();
    for (path, code) in files.iter().filter(|(path, _)| !path.iter().any(|it| it == "tests")) {
        for name in types_in(code).into_iter().filter(|it| !SHARED_TYPE_NAMES.contains(it)) {
            if let Some(other) = homes.insert(name, path) {
                panic!("{name} is in {other:?} and in {path:?}");
            }
        }
    }
}

/// What one file offers to others, and what it asks of them.
struct Interface<'a> {
    /// Its module's name, its types, and the methods that it adds to the type that all files share.
    offers: BTreeSet<&'a str>,
    asks: BTreeSet<&'a str>,
}

impl<'a> Interface<'a> {
    fn of(path: &'a Path, code: &'a str, shared_type: &str) -> Self {
        let mut offers = types_in(code);
        offers.insert(path.file_stem().unwrap().to_str().unwrap());
        let mut asks = BTreeSet::new();
        let folder = path.parent().unwrap().file_name().unwrap().to_str().unwrap();
        let modules = format!(r"(?:super|crate::(?:\w+::)*{folder})::([\w:]*(?:\{{[^;]*\}})?)");
        for path in find_all(&modules, code) {
            asks.extend(path.split(|it: char| !it.is_alphanumeric() && it != '_'));
        }
        asks.extend(find_all(&format!(r"\b{}\s*\.(\w+)\(", shared_type.to_lowercase()), code));
        for block in find_all(&format!(r"(?ms)^impl {shared_type} \{{(.*?)^\}}"), code) {
            offers.extend(find_all(r"pub(?:\(.*?\))? fn (\w+)", block));
            asks.extend(find_all(r"\bself\s*\.(\w+)\(", block));
        }
        Self { offers, asks }
    }
}

/// The files that are on a circle, or lead to one. A folder's `mod.rs` both declares its files and
/// holds what they share, so it is left out; and circles through folders would break their order.
fn files_in_circles(files: &[(PathBuf, String)], shared_type: &str) -> Vec<PathBuf> {
    let mut left: Vec<_> = (files.iter().filter(|(path, _)| !path.ends_with("mod.rs")))
        .map(|(path, code)| (path, Interface::of(path, code, shared_type)))
        .collect();
    loop {
        let is_leaf = |(path, own): &(&PathBuf, Interface)| {
            let mut siblings =
                left.iter().filter(|it| it.0 != *path && it.0.parent() == path.parent());
            siblings.all(|(_, other)| other.offers.is_disjoint(&own.asks))
        };
        match left.iter().position(is_leaf) {
            Some(leaf) => left.remove(leaf),
            None => return left.into_iter().map(|(path, _)| path.clone()).collect(),
        };
    }
}

fn without_comments_and_texts(root: &str) -> Vec<(PathBuf, String)> {
    let prose = Regex::new(r#"//.*|'"'|"(?:[^"\\]|\\(?s:.))*""#).unwrap();
    let strip = |(path, code): (PathBuf, String)| (path, prose.replace_all(&code, "").into_owned());
    sources(Path::new(root)).into_iter().map(strip).collect()
}

#[test]
fn no_files_of_the_workspace_or_the_page_use_each_other_in_a_circle() {
    for (root, shared_type) in [(WORKSPACE, "Workspace"), (PAGE, "App")] {
        let circles = files_in_circles(&without_comments_and_texts(root), shared_type);
        assert_eq!(circles, Vec::<PathBuf>::new());
    }
}

#[test]
fn a_circle_is_seen_through_an_import_a_path_a_type_or_a_call() {
    let second = "use super::a;\npub struct Other;\nimpl App {\n    pub fn save(self) {}\n}";
    for (first, expected) in [
        ("use super::{b, c};", 2),
        ("fn f() { crate::folder::b::g() }", 2),
        ("use super::Other;", 2),
        ("fn f(app: App) { app.save() }", 2),
        ("impl App {\n    fn f(self) { self.save() }\n}", 2),
        ("fn f(file: File) { file.save() }", 0),
    ] {
        let files = [("folder/a.rs".into(), first.into()), ("folder/b.rs".into(), second.into())];
        assert_eq!(files_in_circles(&files, "App").len(), expected, "{first}");
    }
}

/// So a class that one area has named cannot style another area by chance.
#[test]
fn an_areas_styles_reach_only_that_area() {
    const SHARED: [&str; 4] = ["theme.css", "controls.css", "layout.css", "lists.css"];
    for path in files_in("www/styles", "css") {
        if !SHARED.iter().any(|name| path.ends_with(name)) {
            for rule in find_all(r"(?m)^([^\s}/].*)\{", &read(&path)) {
                let is_scoped = rule.starts_with(":where(") || rule.starts_with("@keyframes");
                assert!(is_scoped, "{path:?} has `{rule}` outside its area");
            }
        }
    }
}

#[test]
fn no_line_of_rust_is_longer_than_120_columns() {
    let roots = ["src", "tests/native", "benches", "examples", "www/workspace", PAGE];
    for (path, code) in roots.map(|root| sources(Path::new(root))).concat() {
        let long = code.lines().position(|line| line.chars().count() > 120);
        assert!(
            long.is_none() || path.extension().is_none_or(|it| it != "rs"),
            "{path:?}: {long:?}"
        );
    }
}

#[test]
fn a_source_reads_neither_the_arbiters_past_nor_another_source() {
    const HELPERS: [&str; 8] =
        ["berth", "crossing", "leading", "pause", "places", "post", "tanking", "wish"];
    let files = sources(Path::new("src/bots/sources"));
    let name = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let own: Vec<_> = files
        .iter()
        .filter(|it| !["mod", "ladder", "asking", "rivalry"].contains(&&name(&it.0)[..]))
        .collect();
    for (path, code) in &own {
        let others = own.iter().map(|it| name(&it.0)).filter(|it| !HELPERS.contains(&&it[..]));
        let banned = [".history()", ".statistics()", ".priorities"].map(String::from);
        for word in others.map(|it| format!("{it}::")).chain(banned) {
            assert!(!code.contains(&word), "{path:?} uses {word}");
        }
    }
}
