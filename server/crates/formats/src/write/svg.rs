//! SVG. This crate starts no process, so it writes the picture's DOT for its caller to lay out.

use super::{Format, Writer};

pub(super) const FORMAT: Format = Format {
    name: "svg",
    extension: "svg",
    description: "a picture, drawn by Graphviz",
    writer: Writer::Graphviz,
};
