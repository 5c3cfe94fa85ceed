//! The lab's Web Worker. Trunk builds this for wasm.

fn main() {
    #[cfg(target_arch = "wasm32")]
    arbiter_arena::web::serve_as_worker();
    #[cfg(not(target_arch = "wasm32"))]
    eprintln!("This runs batches for Arbiter Arena's page; on the command line, use arena batch.");
}
