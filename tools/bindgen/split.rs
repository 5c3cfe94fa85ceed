//! Splits the page into what its first screen needs, and a deferred part.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use wasm_split_cli_support::{Options, transform};

const LOADER: &str = "./loader.js";
const LOAD_FUNCTION: &str = "__wasm_split_load_deferred";

pub struct SplitPage {
    pub first_part: PathBuf,
    /// The script that fetches the deferred part.
    loader: String,
}

/// Writes the deferred part into `out_dir`, from where a hook in `Trunk.toml` takes it. Its name has
/// its hash, so that no cache can pair it with another build's first part.
pub fn split(input: &Path, out_dir: &Path) -> anyhow::Result<SplitPage> {
    let (wasm, folder) = (fs::read(input)?, out_dir.join("split"));
    let first_part = folder.join("first.wasm");
    let mut options = Options::new(&wasm);
    options.output_dir = &folder;
    options.main_out_path = &first_part;
    options.link_name = LOADER;
    let parts = transform(options).map_err(|error| anyhow!("{error:?}"))?.split_modules;
    let [part] = &parts[..] else { return Err(anyhow!("one part was expected, not {parts:?}")) };

    let deferred = without_custom_sections(&fs::read(part)?)?;
    let name = format!("deferred-{:016x}.wasm", xxhash_rust::xxh64::xxh64(&deferred, 0));
    fs::write(out_dir.join(&name), deferred)?;

    let old_name = part.file_name().and_then(|it| it.to_str()).context("the part has no name")?;
    let loader = fs::read_to_string(folder.join(LOADER))?.replace(old_name, &name);
    Ok(SplitPage { first_part, loader })
}

impl SplitPage {
    /// The loader and the page's script import each other, which the hash that Trunk adds to the
    /// script's name would break. As one file, the script can also be handed to a worker as a text.
    pub fn add_loader_to(&self, script: &Path) -> anyhow::Result<()> {
        let own_lines = self.loader.lines().filter(|line| !line.starts_with("import "));
        let mut joined = own_lines.map(|line| format!("{line}\n")).collect::<String>();
        for line in fs::read_to_string(script)?.lines() {
            match line.strip_prefix("import * as ").and_then(|rest| rest.split_once(' ')) {
                Some((name, from)) if from.contains(LOADER) => {
                    joined += &format!("const {name} = {{ {LOAD_FUNCTION} }};\n");
                }
                _ => joined += &format!("{line}\n"),
            }
        }
        ensure!(
            !joined.lines().any(|it| it.starts_with("import ")),
            "the page's script has an import"
        );
        Ok(fs::write(script, joined)?)
    }
}

/// The functions' names would be a third of the file.
fn without_custom_sections(wasm: &[u8]) -> anyhow::Result<Vec<u8>> {
    let mut module = wasm_encoder::Module::new();
    for payload in wasmparser::Parser::new(0).parse_all(wasm) {
        if let Some((id @ 1.., range)) = payload?.as_section() {
            let data = &wasm[range.start as usize..range.end as usize];
            module.section(&wasm_encoder::RawSection { id, data });
        }
    }
    Ok(module.finish())
}
