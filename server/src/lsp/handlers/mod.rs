//! The standard requests. Each turns positions into offsets, asks the `ide` crate, and turns back.

pub mod actions;
pub mod insight;
pub mod lifecycle;
mod workspace_edit;
