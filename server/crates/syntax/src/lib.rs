//! The lexer, parser and formatter of the Nerode language.
