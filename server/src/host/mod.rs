//! All that reaches outside the program: the disk, other programs, threads, signals and clocks.

pub mod disk;
pub mod graphviz;
