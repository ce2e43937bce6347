//! Times the language server through the real protocol, and prints Markdown tables.

#[path = "../tests/lsp/client.rs"]
mod client;
mod layers;

use std::fmt::Write;
use std::time::Instant;

use client::{Client, REQUESTS, at, rich};
use serde_json::json;

/// A spec whose line 1 is `let Edited = a b`, with a definition's name at `name` and a use at `inner`.
struct Workload {
    title: &'static str,
    text: String,
    name: [u32; 2],
    inner: [u32; 2],
    rounds: usize,
}

const HEAD: &str = "alphabet { a, b, c }\nlet Edited = a b\n";

/// Ten lines and three definitions at a time. Every tenth group uses the edited definition.
fn groups(title: &'static str, count: usize) -> Workload {
    let mut text = HEAD.to_owned();
    for n in 0..count {
        let word: String = format!("{n:b}").replace('0', "a ").replace('1', "b ");
        let tail = if n % 10 == 0 { "Edited" } else { "c" };
        let _ = write!(
            text,
            "dfa M{n} {{\n  start s\n  accept t\n  s -> t: a\n  t -> s: b, c\n}}\n\
             let W{n} = {word}c*\nlet U{n} = (M{n} | W{n})* {tail}\nassert U{n} accepts W{n} {tail}\n\n"
        );
    }
    Workload { title, text, name: [2, 4], inner: [5, 7], rounds: 101 }
}

fn machine(title: &'static str, states: usize) -> Workload {
    let mut rng = nerode_testkit::Rng::with_seed(1);
    let mut text = format!("{HEAD}dfa M {{\n  start q0\n");
    for from in 0..states {
        let (next, other) = ((from + 1) % states, rng.usize(..states));
        let _ = writeln!(text, "  q{from} -> q{next}: a\n  q{from} -> q{other}: b");
        if rng.bool() {
            let _ = writeln!(text, "  accept q{from}");
        }
    }
    Workload { title, text: text + "}\n", name: [2, 4], inner: [4, 9], rounds: 11 }
}

fn median_time(rounds: usize, mut round: impl FnMut(usize)) -> String {
    let time = |index| {
        let started = Instant::now();
        round(index);
        started.elapsed()
    };
    let mut times: Vec<_> = (0..rounds).map(time).collect();
    times.sort();
    format!("{:.1} ms", times[rounds / 2].as_secs_f64() * 1e3)
}

/// Gives the edited definition a language that it has not had before.
fn keystroke(client: &mut Client, uri: &str, version: usize) {
    let word = format!("{version:b}").replace('0', " a").replace('1', " b");
    client.edit(uri, version as i32, [1, 14, 1, 999], &word);
    client.diagnostics(uri, version);
    client.inbox.clear();
}

/// Linux only.
fn memory(client: &Client) -> String {
    let status = std::fs::read_to_string(format!("/proc/{}/status", client.process.id()));
    let kibibytes = status.ok().and_then(|status| {
        status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<f64>().ok()
    });
    kibibytes.map_or("unknown".to_owned(), |size| format!("{:.1} MB", size * 1024.0 / 1e6))
}

fn column(workload: &Workload) -> Vec<(String, String)> {
    let mut client = Client::start(rich());
    let uri = client.uri("bench.nerode");
    let opening = median_time(1, |_| {
        client.open("bench.nerode", &workload.text);
        client.diagnostics(&uri, 0);
    });
    let typing = median_time(workload.rounds, |round| keystroke(&mut client, &uri, round + 1));
    let mut cells =
        vec![("open to diagnostics".into(), opening), ("keystroke to diagnostics".into(), typing)];
    for request in REQUESTS {
        let mut time = |[line, character]: [u32; 2]| {
            let mut params = at(&uri, line, character);
            if matches!(request, "inlayHint" | "semanticTokens/range") {
                params["range"]["end"]["line"] = (line + 100).into();
            }
            let method = format!("textDocument/{request}");
            median_time(workload.rounds, |_| _ = client.request(&method, params.clone()))
        };
        match request {
            "hover" | "codeAction" | "references" | "rename" => {
                cells.push((format!("`{request}`, definition"), time(workload.name)));
                cells.push((format!("`{request}`, state"), time(workload.inner)));
            }
            _ => cells.push((format!("`{request}`"), time(workload.inner))),
        }
    }
    let search = |_| _ = client.request("workspace/symbol", json!({ "query": "M1" }));
    cells.push(("`workspace/symbol`".into(), median_time(workload.rounds, search)));
    cells.push(("memory after all these".into(), memory(&client)));
    cells
}

/// Requests about a definition that each of 1,000 closed files uses.
fn workspace() {
    let mut client = Client::start(rich());
    let text = layers::write(&client.folder.path(""), 1_000);
    let uri = client.uri("999.nerode");
    println!("\n| 1,000 files in layers of imports | median |\n|---|--:|");
    let opening = median_time(1, |_| {
        client.open("999.nerode", &text);
        client.diagnostics(&uri, 0);
    });
    println!("| open to diagnostics | {opening} |");
    let typing = median_time(11, |round| {
        client.edit(&uri, round as i32 + 1, [6, 0, 6, 0], " ");
        client.diagnostics(&uri, round + 1);
    });
    println!("| keystroke to diagnostics | {typing} |");
    for (method, params) in [
        ("textDocument/references", at(&uri, 0, 8)),
        ("textDocument/rename", at(&uri, 0, 8)),
        ("workspace/symbol", json!({ "query": "Part1" })),
    ] {
        let time = median_time(5, |_| _ = client.request(method, params.clone()));
        println!("| `{method}` | {time} |");
    }
    println!("| memory after all these | {} |", memory(&client));
}

fn main() {
    let workloads = [
        groups("200 lines", 20),
        groups("2,000 definitions", 667),
        machine("100,000 states", 100_000),
    ];
    let columns = workloads.each_ref().map(column);
    println!(
        "| median | {} |\n|---|--:|--:|--:|",
        workloads.each_ref().map(|it| it.title).join(" | ")
    );
    for (row, (title, _)) in columns[0].iter().enumerate() {
        println!("| {title} | {} |", columns.each_ref().map(|cells| &*cells[row].1).join(" | "));
    }

    workspace();

    let mut started = Vec::new();
    println!("\n| 200 lines | |\n|---|--:|");
    println!(
        "| start and `initialize` | {} |",
        median_time(21, |_| started.push(Client::start(rich())))
    );
    let mut client = started.swap_remove(0);
    drop(started);
    let uri = client.open("bench.nerode", &workloads[0].text);
    client.diagnostics(&uri, 0);
    println!("| memory when open | {} |", memory(&client));
    for version in 1..=10_000 {
        keystroke(&mut client, &uri, version);
        if [1_000, 5_000, 10_000].contains(&version) {
            println!("| memory after {version} edits | {} |", memory(&client));
        }
    }
}
