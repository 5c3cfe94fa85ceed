//! The part of `wasm-bindgen`'s command line that Trunk calls. The whole of it brings a web server
//! and client for its test runner, and takes twice as long to build.
//!
//! It also splits the page, which Trunk cannot do.

mod split;

use std::path::PathBuf;

use anyhow::{Context, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let mut bindgen = Bindgen::new();
    // Every script is told where its module is. A default address would be a file for bundlers to miss.
    bindgen.omit_default_module_path(true);
    let (mut input, mut out_dir, mut out_name) = (None, None, None);
    for argument in std::env::args().skip(1) {
        match argument.split_once('=').unwrap_or((&argument, "")) {
            ("--version", _) => {
                println!("wasm-bindgen {}", wasm_bindgen_shared::version());
                return Ok(());
            }
            ("--target", "web") => {
                bindgen.web(true)?;
            }
            ("--out-dir", path) => out_dir = Some(PathBuf::from(path)),
            ("--out-name", name) => out_name = Some(name.to_owned()),
            ("--no-typescript", _) => {
                bindgen.typescript(false);
            }
            (flag, _) if flag.starts_with("--") => bail!("{argument} needs wasm-bindgen-cli"),
            _ => input = Some(PathBuf::from(&argument)),
        }
    }
    let input = input.context("the wasm file is missing")?;
    let out_dir = out_dir.context("--out-dir is missing")?;
    let out_name = out_name.context("--out-name is missing")?;
    bindgen.out_name(&out_name);
    if out_name != "page" {
        return bindgen.input_path(input).generate(out_dir);
    }
    let page = split::split(&input, &out_dir)?;
    // The deferred part imports the first one's memory and table.
    bindgen.keep_lld_exports(true).input_path(&page.first_part).generate(&out_dir)?;
    page.add_loader_to(&out_dir.join("page.js"))
}
