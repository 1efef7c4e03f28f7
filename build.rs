//! `src/run/records` embeds `proofs/`, so a file added there must trigger a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=proofs");
}
