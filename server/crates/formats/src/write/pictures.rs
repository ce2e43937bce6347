//! The formats that can show any [`Diagram`], and not only a minimal DFA.

use std::io::{BufWriter, Write};

use nerode_automata::SymbolSet;
use nerode_notation::display_alphabet;

use super::{Format, Out, WriteError, dot, mermaid, svg, tikz};
use crate::Diagram;

/// Every such format.
pub static PICTURE_FORMATS: &[PictureFormat] = &[
    PictureFormat {
        format: dot::FORMAT,
        writer: |diagram, out| Ok(out.write_all(diagram.to_dot().as_bytes())?),
    },
    PictureFormat {
        format: svg::FORMAT,
        writer: |diagram, out| Ok(out.write_all(diagram.dot_for_layout()?.as_bytes())?),
    },
    PictureFormat {
        format: mermaid::FORMAT,
        writer: |diagram, out| diagram.check_size().and_then(|()| mermaid::draw(diagram, out)),
    },
    PictureFormat {
        format: tikz::FORMAT,
        writer: |diagram, out| diagram.check_size().and_then(|()| tikz::draw(diagram, out)),
    },
];

/// A way to write a diagram.
#[derive(Clone, Copy, Debug)]
pub struct PictureFormat {
    /// Its name, extension and description.
    pub format: Format,
    writer: fn(&Diagram, &mut Out) -> Result<(), WriteError>,
}

impl PictureFormat {
    /// Writes a whole file.
    pub fn write(&self, diagram: &Diagram, destination: &mut dyn Write) -> Result<(), WriteError> {
        let mut out = BufWriter::new(destination);
        (self.writer)(diagram, &mut out)?;
        Ok(out.flush()?)
    }
}

impl Diagram {
    /// With this alphabet, so that its DOT reads back exactly, or not at all.
    pub fn over(self, alphabet: &SymbolSet) -> Diagram {
        Diagram { alphabet: Some(display_alphabet(alphabet)), ..self }
    }
}
