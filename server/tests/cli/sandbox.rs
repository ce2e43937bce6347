//! A folder to run the binary in.

use std::fs;
use std::io::Write;
use std::ops::Deref;
use std::path::Path;
use std::process::{Command, Stdio};

use nerode_testkit::{Folder, repository};
use serde_json::Value;

pub const NERODE: &str = env!("CARGO_BIN_EXE_nerode");

pub struct Sandbox(Folder);

impl Deref for Sandbox {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.0
    }
}

#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new(files: &[(&str, &str)]) -> Sandbox {
        let sandbox = Sandbox(Folder::default());
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    /// With a copy of the repository's `examples` folder in it.
    pub fn with_examples() -> Sandbox {
        let sandbox = Sandbox::new(&[]);
        for entry in ignore::Walk::new(repository().join("examples")) {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                sandbox.write(path.strip_prefix(repository()).unwrap(), fs::read(&path).unwrap());
            }
        }
        sandbox
    }

    /// The names in the folder itself, hidden ones too.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path("")).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A program in this folder, with all three streams piped.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("NO_COLOR", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.feed(args, "")
    }

    pub fn feed(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(NERODE).args(args), input.as_ref())
    }

    /// Runs a script in which `nerode` is the binary under test.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        let folder = Path::new(NERODE).parent().unwrap().display();
        let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
        Run::of(self.command("bash").args(["-c", script]).env("PATH", path), b"")
    }
}

impl Run {
    fn of(command: &mut Command, input: &[u8]) -> Run {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // A command may end without reading.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Run { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Run {
        assert_eq!(self.status, Some(status), "\n{:.3000}\n{:.3000}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard error has this text.
    #[track_caller]
    pub fn says(self, text: &str) -> Run {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{:.3000}", self.stderr);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of each object in a JSON array.
    pub fn column(&self, field: &str) -> Value {
        self.json().as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
    }
}
