//! What a Nerode spec means, and what is wrong with it.
