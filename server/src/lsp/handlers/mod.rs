//! The standard requests. Each turns positions into offsets, asks the `ide` crate, and turns offsets back.

pub mod actions;
mod capabilities;
pub mod completion;
pub mod insight;
pub mod lifecycle;
pub mod navigation;
pub mod structure;
pub mod tokens;
mod workspace_edit;
