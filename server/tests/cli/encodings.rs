//! Files with a byte-order mark.

use std::fs;

use serde_json::json;

use crate::sandbox::{NERODE, Sandbox};

/// As UTF-8, UTF-16LE and UTF-16BE, each with its mark.
fn marked(text: &str) -> [Vec<u8>; 3] {
    let text = format!("\u{feff}{text}");
    let wide = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    [text.clone().into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)]
}

#[test]
fn specs_automata_traces_and_suites_are_read() {
    let spec = "import M from \"m.dot\"\r\nlet A = M | \"😀\"\r\n";
    let sandbox = Sandbox::with_examples();
    let drawing = sandbox.read("examples/submissions/1-minimal.jff").replace("UTF-8", "UTF-16");
    sandbox.write("plain.nerode", "let A = /é|😀/");
    let suite = sandbox.run(&["tests", "plain.nerode"]).exits(0).stdout;
    let files = [
        ("s.nerode", spec),
        ("m.dot", "digraph { __start0 -> p; q [shape=doublecircle]; p -> q [label=\"é\"] }"),
        ("m.att", "0\t1\té\n0\t1\t😀\n1\n"),
        ("m.jff", &drawing),
        ("words", "é\r\n😀\r\n"),
        ("suite", &suite),
    ];
    for encoding in 0..3 {
        files.iter().for_each(|(name, text)| sandbox.write(name, &marked(text)[encoding]));
        sandbox.run(&["compare", "plain.nerode", "s.nerode", "m.att"]).exits(0);
        sandbox.run(&["compare", "examples/homework.nerode", "m.jff"]).exits(0);
        sandbox.run(&["match", "s.nerode", "words"]).exits(0).says("accepts 2 of 2");
        sandbox.run(&["match", "s.nerode", "suite"]).exits(0).says("passes");
        let run = sandbox.feed(&["check", "-", "-f", "json"], &marked("let A = B")[encoding]);
        assert_eq!(run.exits(1).column("column"), json!([9]));
    }
}

#[test]
fn fmt_keeps_the_encoding() {
    let sandbox = Sandbox::new(&[]);
    let tidy = marked("let A = \"😀\"\r\n");
    for (before, after) in marked("let  A=\"😀\"\r\n").into_iter().zip(tidy) {
        sandbox.write("a.nerode", before);
        let input = fs::File::open(sandbox.path("a.nerode")).unwrap();
        let filtered = sandbox.command(NERODE).args(["fmt", "-"]).stdin(input).output().unwrap();
        assert_eq!(filtered.stdout, after);
        sandbox.run(&["fmt"]).exits(0);
        assert_eq!(fs::read(sandbox.path("a.nerode")).unwrap(), after);
        sandbox.run(&["fmt", "--check"]).exits(0);
    }
}

#[test]
fn fmt_leaves_a_file_that_it_cannot_decode_whole() {
    let sandbox = Sandbox::new(&[]);
    let half_a_pair = [&marked("let  A = . // ")[1][..], b"\x3D\xD8\n\0"].concat();
    sandbox.write("a.nerode", &half_a_pair);
    sandbox.run(&["fmt"]).exits(2).says("line 1 is not valid UTF-16LE");
    assert_eq!(fs::read(sandbox.path("a.nerode")).unwrap(), half_a_pair);
}

#[test]
fn utf16_without_its_mark_is_named_as_the_likely_cause() {
    for bytes in &marked("let A = .\n")[1..] {
        Sandbox::new(&[]).feed(&["minimize", "-"], &bytes[2..]).exits(1).says("byte-order mark");
    }
}
