//! Types the examples with slips, and asks for everything on the way.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use nerode_testkit::{Rng, repository};
use serde_json::{Value, json};

use crate::client::{Client, REQUESTS, TIMEOUT, at, rich};

const SLIPS: [&str; 20] = [
    "😀", "é", "e\u{301}", "\r", "\n", "\r\n", "\u{2028}", "\"", "'", "(", "}", "[", "/", "\\",
    "→", "\u{feff}", ";", "@", "", " x",
];

/// Keeps its own text, and finds positions in it without the server's code.
struct Typist {
    client: Client,
    uri: String,
    text: String,
    version: i32,
    utf8: bool,
    rng: Rng,
}

impl Typist {
    fn position(&self, offset: usize) -> [u32; 2] {
        let before = self.text[..offset].replace("\r\n", "\n");
        let line = before.rsplit(['\r', '\n']).next().unwrap();
        let column = if self.utf8 { line.len() } else { line.encode_utf16().count() };
        [before.matches(['\r', '\n']).count() as u32, column as u32]
    }

    /// The nearest offset before `offset` that a position can name.
    fn boundary(&self, offset: usize) -> usize {
        let offset = self.text.floor_char_boundary(offset);
        offset
            - usize::from(
                self.text[..offset].ends_with('\r') && self.text[offset..].starts_with('\n'),
            )
    }

    fn replace(&mut self, start: usize, end: usize, text: &str) {
        let ([line, column], [end_line, end_column]) = (self.position(start), self.position(end));
        self.version += 1;
        self.client.edit(&self.uri, self.version, [line, column, end_line, end_column], text);
        self.text.replace_range(start..end, text);
    }

    /// Makes a slip, and mostly takes it back.
    fn slip(&mut self) {
        let anywhere = self.rng.usize(..=self.text.len());
        let further = anywhere + self.rng.usize(..4);
        let (start, end) = (self.boundary(anywhere), self.boundary(further));
        let (before, slip) = (self.text.clone(), self.rng.choice(SLIPS).unwrap());
        self.replace(start, end, slip);
        self.ask(self.boundary(start));
        if self.rng.usize(..8) > 0 {
            self.replace(0, self.text.len(), &before);
        }
    }

    fn ask(&mut self, offset: usize) {
        let [line, column] = self.position(offset);
        let mut params = at(&self.uri, line, column + self.rng.u32(..4) / 3);
        if self.rng.bool() {
            params["range"]["end"] =
                json!({ "line": line + self.rng.u32(..3), "character": self.rng.u32(..40) });
        }
        let request = self.rng.choice(REQUESTS).unwrap();
        let response = self.client.call(&format!("textDocument/{request}"), params.clone());
        let code = response["error"]["code"].as_i64();
        assert!(
            code.is_none_or(|code| code == -32803),
            "{request} {params}\n{:?}\n{}",
            self.text,
            self.client.log()
        );
        for action in
            response["result"].as_array().into_iter().flatten().filter(|it| it["data"].is_object())
        {
            self.client.call("codeAction/resolve", action.clone());
        }
    }
}

/// The last diagnostics of this version.
fn latest(client: &mut Client, uri: &str, version: i32) -> Option<String> {
    while client.receive(Duration::from_millis(5)) {}
    let mut published = client.inbox.iter().map(|message| &message["params"]);
    let last = published.rfind(|params| params["uri"] == uri && params["version"] == version)?;
    Some(last["diagnostics"].to_string())
}

fn type_example(example: &Path, seed: u64) {
    let utf8 = seed.is_multiple_of(2);
    let mut capabilities: Value = rich();
    capabilities["general"] =
        json!({ "positionEncodings": [if utf8 { "utf-8" } else { "utf-16" }] });
    let mut client = Client::start(capabilities.clone());
    let uri = String::from(tower_lsp::lsp_types::Url::from_file_path(example).unwrap());
    client.open_uri(&uri, "");
    let rng = Rng::with_seed(seed);
    let mut typist =
        Typist { client, uri: uri.clone(), text: String::new(), version: 0, utf8, rng };
    for character in fs::read_to_string(example).unwrap().chars() {
        let line_end = typist.rng.choice(["\n", "\r\n", "\r"]).unwrap();
        let end = typist.text.len();
        typist.replace(end, end, &character.to_string().replace('\n', line_end));
        let anywhere = typist.rng.usize(..=typist.text.len());
        match typist.rng.usize(..10) {
            0 => typist.slip(),
            1..5 => typist.ask(typist.boundary(anywhere)),
            _ => typist.ask(typist.text.len()),
        }
        typist.client.inbox.retain(|message| message["params"]["version"] == typist.version);
    }
    let mut fresh = Client::start(capabilities);
    fresh.open_uri(&uri, &typist.text);
    let started = Instant::now();
    loop {
        let (typed, opened) =
            (latest(&mut typist.client, &uri, typist.version), latest(&mut fresh, &uri, 0));
        if typed.is_some() && typed == opened {
            break;
        }
        assert!(started.elapsed() < TIMEOUT, "{:?}\n{typed:?}\n{opened:?}", typist.text);
    }
    assert_eq!(typist.client.log(), "", "seed {seed}");
}

#[test]
fn typing_never_panics_and_ends_with_the_diagnostics_of_a_fresh_server() {
    let folder = repository().join("examples");
    let mut examples: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    examples.retain(|path| path.extension().is_some_and(|extension| extension == "nerode"));
    examples.sort();
    assert!(!examples.is_empty());
    let first_seed = std::env::var("NERODE_SEED").map_or(0, |seed| seed.parse().unwrap());
    examples.iter().zip(first_seed..).for_each(|(example, seed)| type_example(example, seed));
}
