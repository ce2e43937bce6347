//! All that reaches outside the program: the disk, other programs, threads, signals and clocks.
//!
//! `cli` and `lsp` use the standard streams themselves. For all else they come here, and
//! `clippy.toml` lists the calls that only this module may make.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

pub mod disk;
pub mod folders;
pub mod graphviz;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub mod heap;
pub mod process;
pub mod replace;
pub mod tasks;
pub mod temporary;
pub mod threads;
