//! The page. Trunk builds this for wasm.

fn main() {
    #[cfg(target_arch = "wasm32")]
    arbiter_arena::web::start();
    #[cfg(not(target_arch = "wasm32"))]
    eprintln!("This is the browser's half of Arbiter Arena; start it with ./x serve.");
}
