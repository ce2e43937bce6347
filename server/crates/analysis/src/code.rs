//! The table of diagnostic codes. `docs/diagnostics.md` has a section for each.

use std::fmt;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// The spec is wrong, or could not be checked.
    Error,
    /// The spec has a meaning, but perhaps not the intended one. A comment can allow it.
    Warning,
}

impl Severity {
    /// `error` or `warning`
    pub const fn as_str(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

enum Kind {
    Error,
    /// A warning that a language may not be the intended one. Commands that use the language print it.
    Doubtful,
    /// Any other warning.
    Untidy,
}

macro_rules! codes {
    ($($code:ident, $name:literal, $kind:ident, $summary:literal, $advice:literal;)*) => {
        /// The kinds of diagnostic.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code {
            $(#[doc = $summary] $code,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Code] = &[$(Code::$code),*];

            /// The code as people and scripts see it.
            pub const fn as_str(self) -> &'static str {
                match self { $(Code::$code => $name,)* }
            }

            const fn kind(self) -> Kind {
                match self { $(Code::$code => Kind::$kind,)* }
            }

            /// One sentence that says what the code is for.
            pub const fn summary(self) -> &'static str {
                match self { $(Code::$code => $summary,)* }
            }

            /// One sentence that says how such a diagnostic is usually mended.
            pub const fn advice(self) -> &'static str {
                match self { $(Code::$code => $advice,)* }
            }
        }
    };
}

codes! {
    Syntax, "syntax", Error, "The text breaks the grammar.",
        "Mend the marked text; the message says what was expected there.";
    AmbiguousNotation, "ambiguous-notation", Error, "Another notation would read the text differently.",
        "Write the reading that you mean; each has a quick fix.";
    ConfusingCharacter, "confusing-character", Error, "A character is not the one that it looks like.",
        "Retype the character, which probably came from pasting.";
    UnknownName, "unknown-name", Error, "A name is neither a definition above nor a listed symbol.",
        "Define the name above, list it in the alphabet, or put it in quotes.";
    AmbiguousName, "ambiguous-name", Error, "A name is both a definition and a symbol.",
        "Quote the symbol, or rename the definition.";
    DuplicateDefinition, "duplicate-definition", Error, "A name is defined twice.",
        "Give one of the two another name.";
    OutsideAlphabet, "outside-alphabet", Error, "A symbol is not in the alphabet.",
        "Add the symbol to the alphabet, or correct it.";
    EmptyClass, "empty-class", Error, "A class has no character of the alphabet.",
        "Write events by name, as a class matches only characters.";
    InvalidRegex, "invalid-regex", Error, "A class or regex literal cannot be read.",
        "Use the syntax of Rust's `regex`, with `&` and `~` for look-around.";
    NoMatchingEvent, "no-matching-event", Error, "`@events` selects nothing.",
        "Make the pattern match the whole name of an event.";
    NotSingleSymbols, "not-single-symbols", Error, "Words are not one symbol long where they have to be.",
        "Write single symbols, or use an `nfa` for longer labels.";
    StartState, "start-state", Error, "A machine has no start state, or a `dfa` has several.",
        "Give a `dfa` one start state, and an `nfa` at least one.";
    ElseInNfa, "else-in-nfa", Error, "`else` is a label in an `nfa`.",
        "Write out the symbols that `else` stands for.";
    Nondeterministic, "nondeterministic", Error, "A state of a `dfa` has two targets for one symbol.",
        "Remove one of the transitions, or make the machine an `nfa`.";
    ImportFailed, "import-failed", Error, "An imported file or definition is missing or has an error.",
        "Correct the path or the name, or mend the imported file.";
    ImportCycle, "import-cycle", Error, "A file imports itself, directly or through others.",
        "Move what the files share into one that imports none of them.";
    UnreadableAutomaton, "unreadable-automaton", Error, "Another tool's file does not hold one finite automaton.",
        "Mend the file, or export it again as a finite automaton.";
    AssertionFailed, "assertion-failed", Error, "An assertion does not hold.",
        "Follow the counterexample through both sides to find the wrong one.";
    VacuousAssertion, "vacuous-assertion", Error, "An assertion holds only because it checks nothing.",
        "Mend the side that checks nothing, or write `== nothing`.";
    Limit, "limit", Error, "Something is too large to work out.",
        "Make the definition smaller, or raise the limits on states and memory.";
    NotMinimal, "not-minimal", Untidy, "States of a `dfa` accept the same words.",
        "Merge the states, unless they were meant to differ.";
    UnreachableState, "unreachable-state", Doubtful, "No word leads to a state.",
        "Look for a misspelt state, or remove this one.";
    NeverAccepts, "never-accepts", Doubtful, "No word is accepted from a state that is not written as a trap.",
        "Look for a misspelt target; a deliberate trap loops to itself.";
    EmptyLanguage, "empty-language", Doubtful, "A definition has no words.",
        "Mend the definition, or assert that it equals `nothing`.";
    DuplicateTransition, "duplicate-transition", Untidy, "A transition is written twice.",
        "Remove the second transition.";
    CoveredAlternative, "covered-alternative", Untidy, "An alternative adds no word to its union.",
        "Remove the alternative, or narrow the others.";
    ComplementOfSymbols, "complement-of-symbols", Doubtful, "`~` stands where one other symbol was probably meant.",
        "For one symbol other than X, write `. - X`.";
    ClassSpellsName, "class-spells-name", Doubtful, "A class holds the letters of a known name.",
        "Write the name without brackets.";
    CharactersForEvents, "characters-for-events", Doubtful, "Characters stand where named events were probably meant.",
        "Write an event as its name, and any event as a bare `.`.";
    OtherDialect, "other-dialect", Doubtful, "Other regex engines read a part of a pattern differently.",
        "Rewrite that part so that all engines read it alike.";
    MissingComma, "missing-comma", Doubtful, "Two strings stand side by side in an assertion's list.",
        "Put a comma between the strings, or write one string.";
    NarrowWildcard, "narrow-wildcard", Doubtful, "A forbidden pattern's `.` or `~` leaves out symbols that occur.",
        "Define the pattern under the wider alphabet.";
    SyncBlocksSymbol, "sync-blocks-symbol", Doubtful, "An operand of `@sync` blocks a symbol by never using it.",
        "Define each operand under an alphabet of only its own symbols.";
    HiddenCharacter, "hidden-character", Doubtful, "A literal holds a character that cannot be seen.",
        "Remove the character, or write it as an escape.";
    UnusedImport, "unused-import", Untidy, "Nothing uses an imported definition.",
        "Remove the import.";
    UnusedSymbol, "unused-symbol", Untidy, "Nothing uses a symbol of the alphabet.",
        "Use the symbol, or remove it from the alphabet.";
    DoubtfulReading, "doubtful-reading", Doubtful, "Another tool's file may not mean what its author meant.",
        "Choose the reading that you mean, as the message's help says.";
    UnknownCode, "unknown-code", Untidy, "An `allow` comment names no warning.",
        "Correct the code in the comment.";
}

impl Code {
    /// The code that is spelled `name`.
    pub fn named(name: &str) -> Option<Code> {
        Code::ALL.iter().copied().find(|code| code.as_str() == name)
    }

    /// Whether it warns that a language may not be the intended one, and not only that it is untidy.
    pub const fn doubts_meaning(self) -> bool {
        matches!(self.kind(), Kind::Doubtful)
    }

    /// The severity of every diagnostic with this code.
    pub const fn severity(self) -> Severity {
        if let Kind::Error = self.kind() { Severity::Error } else { Severity::Warning }
    }

    /// Whether the marked text has no effect, so that an editor may fade it.
    pub const fn marks_unneeded_text(self) -> bool {
        use Code::*;
        matches!(
            self,
            UnreachableState
                | DuplicateTransition
                | CoveredAlternative
                | UnusedImport
                | UnusedSymbol
        )
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}
