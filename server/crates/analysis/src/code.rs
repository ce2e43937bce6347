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

macro_rules! codes {
    ($($code:ident, $name:literal, $severity:ident, $summary:literal;)*) => {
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

            /// The severity of every diagnostic with this code.
            pub const fn severity(self) -> Severity {
                match self { $(Code::$code => Severity::$severity,)* }
            }

            /// One sentence that says what the code is for.
            pub const fn summary(self) -> &'static str {
                match self { $(Code::$code => $summary,)* }
            }
        }
    };
}

codes! {
    Syntax, "syntax", Error, "The text breaks the grammar.";
    AmbiguousNotation, "ambiguous-notation", Error, "Another notation would read the text differently.";
    ConfusingCharacter, "confusing-character", Error, "A character is not the one that it looks like.";
    UnknownName, "unknown-name", Error, "A name is neither a definition above nor a listed symbol.";
    AmbiguousName, "ambiguous-name", Error, "A name is both a definition and a symbol.";
    DuplicateDefinition, "duplicate-definition", Error, "A name is defined twice.";
    OutsideAlphabet, "outside-alphabet", Error, "A symbol is not in the alphabet.";
    EmptyClass, "empty-class", Error, "A class has no character of the alphabet.";
    InvalidRegex, "invalid-regex", Error, "A class or regex literal cannot be read.";
    NoMatchingEvent, "no-matching-event", Error, "`@events` selects nothing.";
    NotSingleSymbols, "not-single-symbols", Error, "Words are not one symbol long where they have to be.";
    StartState, "start-state", Error, "A machine has no start state, or a `dfa` has several.";
    ElseInNfa, "else-in-nfa", Error, "`else` is a label in an `nfa`.";
    Nondeterministic, "nondeterministic", Error, "A state of a `dfa` has two targets for one symbol.";
    ImportFailed, "import-failed", Error, "An imported file or definition is missing or has an error.";
    ImportCycle, "import-cycle", Error, "A file imports itself, directly or through others.";
    UnreadableAutomaton, "unreadable-automaton", Error, "Another tool's file does not hold one finite automaton.";
    AssertionFailed, "assertion-failed", Error, "An assertion does not hold.";
    VacuousAssertion, "vacuous-assertion", Error, "An assertion holds only because it checks nothing.";
    Limit, "limit", Error, "Something is too large to work out.";
    NotMinimal, "not-minimal", Warning, "States of a `dfa` accept the same words.";
    UnreachableState, "unreachable-state", Warning, "No word leads to a state.";
    NeverAccepts, "never-accepts", Warning, "No word is accepted from a state that is not written as a trap.";
    EmptyLanguage, "empty-language", Warning, "A definition has no words.";
    DuplicateTransition, "duplicate-transition", Warning, "A transition is written twice.";
    CoveredAlternative, "covered-alternative", Warning, "An alternative adds no word to its union.";
    ComplementOfSymbols, "complement-of-symbols", Warning, "`~` stands where one other symbol was probably meant.";
    ClassSpellsName, "class-spells-name", Warning, "A class holds the letters of a known name.";
    CharactersForEvents, "characters-for-events", Warning, "Characters stand where named events were probably meant.";
    OtherDialect, "other-dialect", Warning, "Other regex engines read a part of a pattern differently.";
    MissingComma, "missing-comma", Warning, "Two strings stand side by side in an assertion's list.";
    NarrowWildcard, "narrow-wildcard", Warning, "A forbidden pattern's `.` or `~` leaves out symbols that occur.";
    SyncBlocksSymbol, "sync-blocks-symbol", Warning, "An operand of `@sync` blocks a symbol by never using it.";
    HiddenCharacter, "hidden-character", Warning, "A literal holds a character that cannot be seen.";
    UnusedImport, "unused-import", Warning, "Nothing uses an imported definition.";
    UnusedSymbol, "unused-symbol", Warning, "Nothing uses a symbol of the alphabet.";
    DoubtfulReading, "doubtful-reading", Warning, "Another tool's file may not mean what its author meant.";
    UnknownCode, "unknown-code", Warning, "An `allow` comment names no warning.";
}

impl Code {
    /// The code that is spelled `name`.
    pub fn named(name: &str) -> Option<Code> {
        Code::ALL.iter().copied().find(|code| code.as_str() == name)
    }

    /// Whether it warns that a language may not be the intended one, and not only that it is untidy.
    pub fn doubts_meaning(self) -> bool {
        use Code::*;
        let is_untidy = matches!(
            self,
            NotMinimal
                | DuplicateTransition
                | CoveredAlternative
                | UnusedImport
                | UnusedSymbol
                | UnknownCode
        );
        self.severity() == Severity::Warning && !is_untidy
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
