//! Times every command as a whole process, and prints Markdown tables.
//!
//! `cargo bench --bench commands`. The inputs stay in `target/tmp/commands`, for a profiler.

mod layers;

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use nerode_testkit::Rng;

const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/commands");
const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");

/// `{}` stands for the name of a spec.
const COMMANDS: &[&str] = &[
    "check {}.nerode",
    "fmt --check {}.nerode",
    "minimize {}.nerode",
    "minimize {}.nerode --format json",
    "minimize {}.nerode --format dot",
    "convert {}.dot",
    "compare {}.nerode {}.dot",
    "match {}.nerode one-line.txt",
    "tests {}.nerode --max-steps 1000000000",
    "explain {}.nerode --algorithm fast",
];
const SPECS: [(&str, &str); 3] =
    [("small", "Small spec"), ("definitions", "2,000 definitions"), ("machine", "100,000 states")];

const NUMBER: &str = r"/-?[0-9]+(\.[0-9]+)?/";
const PROSE: &str = r"/(\w+[ ,.]*)*/";
const STREAM_SIZE: usize = 50_000_000;

fn main() {
    let mut rng = Rng::with_seed(1);
    fs::create_dir_all(Path::new(FOLDER).join("class")).expect("the target folder can be written");
    write(
        "small.nerode",
        &fs::read_to_string(format!("{EXAMPLES}/protocol.nerode")).expect("it is there"),
    );
    write("definitions.nerode", &definitions(&mut rng));
    write("machine.nerode", &machine(&mut rng));
    write("one-line.txt", "\n");
    for (spec, _) in SPECS {
        run(&format!("minimize {spec}.nerode -o {spec}.dot"));
    }

    println!("| Command | {} |\n|---|--:|--:|--:|", SPECS.map(|(_, title)| title).join(" | "));
    for command in COMMANDS {
        let times = SPECS.map(|(spec, _)| milliseconds(fastest(&command.replace("{}", spec))));
        let words: Vec<&str> = command.split(' ').filter(|word| !word.contains('.')).collect();
        println!("| `{}` | {} |", words.join(" "), times.join(" | "));
    }

    for number in 0..1000 {
        write(&format!("class/{number}.jff"), &homework(&mut rng));
    }
    write(
        "homework.nerode",
        &fs::read_to_string(format!("{EXAMPLES}/homework.nerode")).expect("it is there"),
    );
    println!(
        "\n`compare` on 1,000 JFLAP files: {}\n",
        milliseconds(fastest("compare homework.nerode class"))
    );

    println!("| Files in layers of imports | `check` |\n|---|--:|");
    for files in [100, 1_000, 10_000] {
        let name = format!("layers-{files}");
        layers::write(&Path::new(FOLDER).join(&name), files);
        println!("| {files} | {} |", milliseconds(fastest(&format!("check {name}"))));
    }

    println!("\n| `match` | Bytes a line | Every verdict | `--quiet` |\n|---|--:|--:|--:|");
    let numbers = format!("-e {NUMBER}");
    let prose = format!("-e {}", PROSE.replace(' ', r"\x20"));
    stream("short numbers", &numbers, || rng.u32(..1_000_000).to_string());
    stream("short numbers, half rejected", &numbers, || {
        format!("{}{}", rng.u32(..1_000_000), ["", "x"][rng.usize(..2)])
    });
    stream("Latin prose", &prose, || sentence(&mut rng, 'a'..='z'));
    stream("Cyrillic prose", &prose, || sentence(&mut rng, 'а'..='я'));
    stream("a machine of 100,000 states", "machine.nerode", || {
        (0..80).map(|_| rng.char('a'..='b')).collect()
    });
    stream("event traces", "small.nerode", || {
        format!("connect accepted {}close", "send ack ".repeat(rng.usize(..12)))
    });
}

fn stream(title: &str, target: &str, mut line: impl FnMut() -> String) {
    let (mut text, mut lines) = (String::new(), 0);
    while text.len() < STREAM_SIZE {
        text += &line();
        text.push('\n');
        lines += 1;
    }
    let name = format!("{}.txt", title.replace([' ', ','], "-"));
    write(&name, &text);
    let [all, quiet] = ["", " --quiet"].map(|option| {
        text.len() as f64 / 1e6 / fastest(&format!("match {target} {name}{option}")).as_secs_f64()
    });
    println!("| {title} | {} | {all:.0} MB/s | {quiet:.0} MB/s |", text.len() / lines);
}

fn write(name: &str, text: &str) {
    fs::write(Path::new(FOLDER).join(name), text).expect("the target folder can be written");
}

fn run(arguments: &str) -> Duration {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nerode"));
    command.args(arguments.split(' ')).current_dir(FOLDER).stdout(Stdio::null());
    let start = Instant::now();
    let output = command.output().expect("the binary starts");
    let time = start.elapsed();
    // A refusal is quick, and would pass for speed.
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(
        matches!(output.status.code(), Some(0 | 1)) && !messages.contains("error"),
        "{arguments}: {messages}"
    );
    time
}

/// The best of at least three runs, and of as many as fit in a second.
fn fastest(arguments: &str) -> Duration {
    let start = Instant::now();
    let runs = (0..200).take_while(|&done| done < 3 || start.elapsed() < Duration::from_secs(1));
    runs.map(|_| run(arguments)).min().expect("there were runs")
}

fn milliseconds(time: Duration) -> String {
    let milliseconds = time.as_secs_f64() * 1e3;
    format!("{milliseconds:.digits$} ms", digits = usize::from(milliseconds < 10.0))
}

/// Expressions and small machines, of which many use earlier ones.
fn definitions(rng: &mut Rng) -> String {
    let mut spec = String::from("alphabet { [a-z] }\n");
    for group in 0..500 {
        let [one, two, three] =
            [(); 3].map(|()| (0..rng.usize(3..8)).map(|_| rng.lowercase()).collect::<String>());
        let _ = write!(
            spec,
            "\nlet Word{group} = \"{one}\" | \"{two}\"\nlet List{group} = Word{group} (\"{three}\" Word{group})*\n\
             dfa Even{group} {{\n  start even\n  accept even\n  even -> odd: [{one}]\n  odd -> even: [{one}]\n  \
             even -> even: else\n  odd -> odd: else\n}}\nlet Both{group} = List{group}+ & Even{group} .*\n\
             assert List{group} accepts \"{one}{three}{two}\"\n"
        );
    }
    spec
}

/// A random DFA in which `a` goes round all the states, so that each is reachable.
fn machine(rng: &mut Rng) -> String {
    const STATES: usize = 100_000;
    let mut spec = String::from("alphabet { a, b }\n\ndfa Machine {\n  start s0\n");
    for state in 0..STATES {
        if rng.bool() {
            let _ = writeln!(spec, "  accept s{state}");
        }
        let (next, any) = ((state + 1) % STATES, rng.usize(..STATES));
        let _ = writeln!(spec, "  s{state} -> s{next}: a\n  s{state} -> s{any}: b");
    }
    spec + "}\n"
}

fn homework(rng: &mut Rng) -> String {
    let states = rng.usize(3..10);
    let mut file = String::from("<structure><type>fa</type><automaton>\n");
    for state in 0..states {
        let initial = if state == 0 { "<initial/>" } else { "" };
        let accepting = if rng.u8(..3) == 0 { "<final/>" } else { "" };
        let _ = writeln!(
            file,
            r#"<state id="{state}" name="q{state}"><x>9.0</x><y>9.0</y>{initial}{accepting}</state>"#
        );
        for bit in 0..2 {
            let to = rng.usize(..states);
            let _ = writeln!(
                file,
                "<transition><from>{state}</from><to>{to}</to><read>{bit}</read></transition>"
            );
        }
    }
    file + "</automaton></structure>\n"
}

fn sentence(rng: &mut Rng, letters: std::ops::RangeInclusive<char>) -> String {
    let word = |_| (0..rng.usize(2..10)).map(|_| rng.char(letters.clone())).collect::<String>();
    (0..12).map(word).collect::<Vec<_>>().join(" ") + "."
}
