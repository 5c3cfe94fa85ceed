//! The part of `wasm-bindgen`'s command line that Trunk calls. The whole of it brings a web server
//! and client for its test runner, and takes twice as long to build.

use anyhow::{Context, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let (mut bindgen, mut out_dir) = (Bindgen::new(), None);
    bindgen.omit_default_module_path(false);
    for argument in std::env::args().skip(1) {
        match argument.split_once('=').unwrap_or((&argument, "")) {
            ("--version", _) => {
                println!("wasm-bindgen {}", wasm_bindgen_shared::version());
                return Ok(());
            }
            ("--target", "web") => _ = bindgen.web(true)?,
            ("--target", "no-modules") => _ = bindgen.no_modules(true)?,
            ("--out-dir", path) => out_dir = Some(path.to_owned()),
            ("--out-name", name) => _ = bindgen.out_name(name),
            ("--no-typescript", _) => _ = bindgen.typescript(false),
            (flag, _) if flag.starts_with("--") => bail!("{argument} needs wasm-bindgen-cli"),
            _ => _ = bindgen.input_path(&argument),
        }
    }
    bindgen.generate(out_dir.context("--out-dir is missing")?)
}
