//! The data folders are compiled in, so a new file in one of them has to trigger a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=www/brains");
    println!("cargo::rerun-if-changed=www/classes");
    println!("cargo::rerun-if-changed=www/lessons");
    println!("cargo::rerun-if-changed=www/profiles");
    println!("cargo::rerun-if-changed=www/scenarios");
}
