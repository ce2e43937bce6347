//! Closed pipes, full disks and interruptions.

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use crate::sandbox::{NERODE, Sandbox};

/// Each with the status that it has when all goes well.
const COMMANDS: [(&str, i32); 8] = [
    ("check examples", 0),
    ("minimize examples/protocol.nerode", 0),
    ("convert examples/login.dot", 0),
    ("compare examples/homework.nerode examples/submissions", 1),
    ("match examples/protocol.nerode examples/lexer.nerode", 1),
    ("tests examples/protocol.nerode", 0),
    ("fmt - < examples/lexer.nerode", 0),
    ("completions bash", 0),
];

#[test]
fn a_closed_pipe_is_no_error_and_hides_none() {
    let sandbox = Sandbox::with_examples();
    for (command, status) in COMMANDS {
        let run =
            sandbox.shell(&format!("exec > >(true); wait $!; nerode {command}")).exits(status);
        assert!(!run.stderr.contains("error:"), "{command}: {}", run.stderr);
    }
    let endless =
        sandbox.shell("yes | nerode match -e /y/ | head -1; exit ${PIPESTATUS[1]}").exits(0);
    assert_eq!((&*endless.stdout, &*endless.stderr), ("1: accepted\n", ""));
}

#[test]
fn a_full_disk_is_an_error() {
    let sandbox = Sandbox::with_examples();
    for (command, status) in COMMANDS {
        sandbox.shell(&format!("nerode {command} > /dev/full")).exits(2).says("No space left");
        sandbox.shell(&format!("nerode {command} 2> /dev/full")).exits(status);
    }
    sandbox.run(&["minimize", "-e", "/a/", "-o", "/dev/full"]).exits(2).says("No space left");
}

#[test]
fn a_write_that_fails_halfway_loses_nothing() {
    let untidy = "let  A = \"a\"\n".repeat(1000);
    let sandbox = Sandbox::new(&[("a.nerode", &untidy)]);
    for command in ["fmt", "minimize -e '/a{500}/' -o a.nerode"] {
        sandbox.shell(&format!("ulimit -f 1; nerode {command}")).exits(2).says("cannot write");
        assert_eq!((sandbox.names().len(), &sandbox.read("a.nerode")), (1, &untidy));
    }
}

#[test]
fn output_may_name_an_open_stream() {
    let sandbox = Sandbox::new(&[("log", "before\n")]);
    let table = sandbox.run(&["minimize", "-e", "/a/", "-o", "/dev/stdout"]).exits(0).stdout;
    assert!(table.contains("dfa"));
    sandbox.shell("nerode minimize -e /a/ -o /dev/stdout >> log").exits(0);
    assert_eq!(sandbox.read("log"), format!("before\n{table}"));
    assert_eq!(
        sandbox.shell("nerode minimize <(echo 'let A = /a/') -o >(grep -c dfa)").exits(0).stdout,
        "1\n"
    );
}

#[test]
fn an_interruption_leaves_the_old_file_and_no_draft() {
    let sandbox = Sandbox::new(&[("suite.txt", "old")]);
    let args = ["tests", "-e", "/(ab)*/", "--extra-states", "11", "-o", "suite.txt"];
    let mut child = sandbox.command(NERODE).args(args).spawn().unwrap();
    while sandbox.names().len() < 2 {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it could be interrupted");
        std::thread::sleep(Duration::from_millis(2));
    }
    sandbox.shell(&format!("kill -INT {}", child.id())).exits(0);
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert_eq!((sandbox.names().len(), &*sandbox.read("suite.txt")), (1, "old"));
}
