//! A language server and command line that learn minimal DFAs with L*.

fn main() {}
