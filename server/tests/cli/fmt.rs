use std::fs;

use crate::sandbox::Sandbox;

const UNTIDY: &str = "let  A=\"a\"|\"b\"   // kept\n";
const TIDY: &str = "let A = \"a\" | \"b\" // kept\n";

#[test]
fn check_lists_what_would_change_and_changes_nothing() {
    let sandbox = Sandbox::new(&[("a.nerode", UNTIDY), ("b.nerode", TIDY)]);
    assert_eq!(sandbox.run(&["fmt", "--check"]).exits(1).stdout, "a.nerode\n");
    assert_eq!(sandbox.read("a.nerode"), UNTIDY);
    sandbox.run(&["fmt"]).exits(0);
    assert_eq!((sandbox.read("a.nerode"), sandbox.names().len()), (TIDY.into(), 2));
    sandbox.run(&["fmt", "--check"]).exits(0);
}

#[test]
fn standard_input_is_filtered() {
    let sandbox = Sandbox::new(&[]);
    assert_eq!(sandbox.feed(&["fmt", "-"], UNTIDY).exits(0).stdout, TIDY);
    assert_eq!(sandbox.feed(&["fmt", "-"], TIDY).exits(0).stdout, TIDY);
    assert_eq!(sandbox.feed(&["fmt", "-"], "let  A = (").exits(1).stdout, "");
}

#[test]
fn broken_read_only_and_foreign_files_are_left_alone() {
    let files = [
        ("a.nerode", "let  A = ("),
        ("b.nerode", UNTIDY),
        ("c.dot", "digraph  {}"),
        ("d.nerode", UNTIDY),
    ];
    let sandbox = Sandbox::new(&files);
    let mut permissions = fs::metadata(sandbox.path("b.nerode")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path("b.nerode"), permissions).unwrap();
    sandbox
        .run(&["fmt", ".", "c.dot"])
        .exits(2)
        .says("a.nerode:1:")
        .says("b.nerode: it is read-only")
        .says("convert");
    files[..3].iter().for_each(|(name, text)| assert_eq!(sandbox.read(name), *text));
    assert_eq!(sandbox.read("d.nerode"), TIDY);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new(&[("real/a.nerode", UNTIDY), ("links/empty", "")]);
    fs::set_permissions(sandbox.path("real/a.nerode"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("../real/a.nerode", sandbox.path("links/a.nerode")).unwrap();
    sandbox.run(&["fmt", "links"]).exits(0);
    assert!(sandbox.path("links/a.nerode").is_symlink());
    assert_eq!(sandbox.read("real/a.nerode"), TIDY);
    assert_eq!(
        fs::metadata(sandbox.path("real/a.nerode")).unwrap().permissions().mode() & 0o777,
        0o640
    );
}
