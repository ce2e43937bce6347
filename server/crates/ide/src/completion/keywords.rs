//! The words that are the same in every spec.

use nerode_syntax::ast::Function;

use super::{Completion, CompletionKind};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fixed {
    pub(super) text: &'static str,
    snippet: &'static str,
    detail: &'static str,
}

const fn fixed(text: &'static str, snippet: &'static str, detail: &'static str) -> Fixed {
    Fixed { text, snippet, detail }
}

pub(super) const STATEMENTS: &[Fixed] = &[
    fixed("let", "let ${1:Name} = $0", "names a language"),
    fixed(
        "dfa",
        "dfa ${1:Name} {\n\tstart ${2:q0}\n\taccept ${3:q1}\n\t$2 -> $3: $0\n}",
        "a deterministic machine",
    ),
    fixed(
        "nfa",
        "nfa ${1:Name} {\n\tstart ${2:q0}\n\taccept ${3:q1}\n\t$2 -> $3: $0\n}",
        "a nondeterministic machine",
    ),
    fixed("assert", "assert $0", "checks a claim about languages"),
    fixed("alphabet", "alphabet { $0 }", "the symbols from here on"),
    // The path comes first, so that the names can be completed from it.
    fixed("import", "import ${2:Name} from \"$1\"", "definitions of another file"),
];

pub(super) const LINES: &[Fixed] = &[
    fixed("start", "start $0", "where the machine starts"),
    fixed("accept", "accept $0", "the accepting states"),
];

pub(super) const NOTHING: &[Fixed] = &[fixed("nothing", "nothing", "the empty language")];

pub(super) fn function(function: Function) -> Fixed {
    match function {
        Function::Reverse => fixed("@reverse", "@reverse(${1:A})", "the words of A backwards"),
        Function::Prefixes => {
            fixed("@prefixes", "@prefixes(${1:A})", "all prefixes of the words of A")
        }
        Function::Hide => fixed("@hide", "@hide(${1:A}, ${2:X})", "A with the symbols of X erased"),
        Function::Events => fixed("@events", "@events(/$1/)", "any one event whose name matches"),
        Function::Shuffle => fixed("@shuffle", "@shuffle(${1:A}, ${2:B})", "all interleavings"),
        Function::Sync => fixed("@sync", "@sync(${1:P}, ${2:Q})", "parallel composition"),
    }
}

pub(super) const ELSE: &[Fixed] = &[fixed("else", "else", "every symbol with no other transition")];

pub(super) const RELATIONS: &[Fixed] = &[
    fixed("accepts", "accepts $0", "has all of these words"),
    fixed("rejects", "rejects $0", "has none of these words"),
];

pub(super) const IN_IMPORT: &[Fixed] =
    &[fixed("from", "from \"$1\"", "the file"), fixed("as", "as $0", "another name in this file")];

pub(super) const WITH: &[Fixed] = &[fixed("with", "with $0", "how to read the file")];

pub(super) const IMPORT_OPTIONS: &[Fixed] = &[
    fixed("start", "start $0", "the start state, in place of any that the file marks"),
    fixed("labels", "labels $0", "how to read the file's labels"),
];

pub(super) const READINGS: &[Fixed] = &[
    fixed("sequence", "sequence", "`ab` is `a` and then `b`"),
    fixed("list", "list", "`ab,c` is `ab` or `c`"),
    fixed("event", "event", "`ab,c` is one event"),
];

impl Fixed {
    pub(super) fn completion(&self) -> Completion {
        let is_function = self.text.starts_with('@');
        Completion {
            text: self.text.into(),
            kind: if is_function { CompletionKind::Function } else { CompletionKind::Keyword },
            snippet: Some(self.snippet),
            detail: Some(self.detail),
            documentation: None,
        }
    }
}
