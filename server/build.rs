//! Links the program statically and at a fixed address on Linux. Loading three shared libraries and
//! relocating the Unicode tables would otherwise take half the time of a small job.
//!
//! Set `NERODE_SHARED_LIBC` for a program that you pass on to others, since glibc is under the LGPL.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// The shared libraries that Rust asks for, each with the archive to take in its place.
const ARCHIVES: [(&str, &str); 7] = [
    ("c", "c"),
    ("dl", "dl"),
    ("gcc_s", "gcc_eh"),
    ("m", "m"),
    ("pthread", "pthread"),
    ("rt", "rt"),
    ("util", "util"),
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=NERODE_SHARED_LIBC");
    let setting = |name| env::var(name).unwrap_or_default();
    let is_glibc =
        setting("CARGO_CFG_TARGET_OS") == "linux" && setting("CARGO_CFG_TARGET_ENV") == "gnu";
    if !is_glibc || setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static") {
        return Ok(());
    }
    println!("cargo::rustc-link-arg-bins=-no-pie");
    let is_static = setting("NERODE_SHARED_LIBC").is_empty();
    if !is_static || !ARCHIVES.iter().all(|(_, archive)| is_installed(archive)) {
        return Ok(());
    }
    // A package cannot ask for `crt-static`, so linker scripts stand in for the shared libraries.
    let folder = PathBuf::from(setting("OUT_DIR"));
    for (shared, archive) in ARCHIVES {
        let script = format!("GROUP(-l:lib{archive}.a -l:libgcc.a -l:libgcc_eh.a -l:libc.a)");
        fs::write(folder.join(format!("lib{shared}.so")), script)?;
    }
    println!("cargo::rustc-link-arg-bins=-L{}", folder.display());
    println!("cargo::rustc-link-arg-bins=-static");
    Ok(())
}

/// Fedora, for one, keeps glibc's archives in a package that few have.
fn is_installed(archive: &str) -> bool {
    let linker = env::var_os("RUSTC_LINKER").unwrap_or("cc".into());
    let answer = Command::new(linker).arg(format!("-print-file-name=lib{archive}.a")).output();
    answer.is_ok_and(|it| Path::new(String::from_utf8_lossy(&it.stdout).trim()).is_absolute())
}
