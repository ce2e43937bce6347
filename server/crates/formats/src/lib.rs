//! Automata in and out of other tools' files.
