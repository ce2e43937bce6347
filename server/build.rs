//! Links the program at a fixed address on Linux.

/// A position-independent program relocates 400 KiB of Unicode tables at each start, which is a
/// quarter of the time of a small job. A static link gains nothing beyond this.
fn main() {
    let setting = |name| std::env::var(name).unwrap_or_default();
    let is_glibc =
        setting("CARGO_CFG_TARGET_OS") == "linux" && setting("CARGO_CFG_TARGET_ENV") == "gnu";
    if is_glibc && !setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
