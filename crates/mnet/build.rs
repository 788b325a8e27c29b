//! Names this build by a hash of the sources that decide a fold's result, so that it uses no other's checkpoints.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

fn main() {
    let mut hasher = DefaultHasher::new();
    // A published crate has no siblings, and there the version tells builds apart.
    let siblings = ["graph", "learn", "metrics", "solver"].map(|name| format!("../{name}/src"));
    for path in siblings.iter().map(String::as_str).chain(["src", "../../Cargo.lock"]).map(Path::new) {
        if path.exists() {
            println!("cargo::rerun-if-changed={}", path.display());
            hash_contents(path, &mut hasher);
        }
    }
    println!("cargo::rustc-env=MNET_BUILD={}+{:016x}", env!("CARGO_PKG_VERSION"), hasher.finish());
}

fn hash_contents(path: &Path, hasher: &mut DefaultHasher) {
    match fs::read_dir(path) {
        Ok(entries) => {
            let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
            paths.sort();
            paths.iter().for_each(|path| hash_contents(path, hasher));
        }
        Err(_) => fs::read(path).ok().hash(hasher),
    }
}
