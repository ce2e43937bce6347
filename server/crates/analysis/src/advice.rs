//! What to do about each kind of diagnostic, for reports that describe their codes.

use crate::Code;

impl Code {
    /// One sentence that says how such a diagnostic is usually mended.
    pub const fn advice(self) -> &'static str {
        use Code::*;
        match self {
            Syntax => "Mend the marked text; the message says what was expected there.",
            AmbiguousNotation => "Write the reading that you mean; each has a quick fix.",
            ConfusingCharacter => "Retype the character, which probably came from pasting.",
            UnknownName => "Define the name above, list it in the alphabet, or put it in quotes.",
            AmbiguousName => "Quote the symbol, or rename the definition.",
            DuplicateDefinition => "Give one of the two another name.",
            OutsideAlphabet => "Add the symbol to the alphabet, or correct it.",
            EmptyClass => "Write events by name, as a class matches only characters.",
            InvalidRegex => "Use the syntax of Rust's `regex`, with `&` and `~` for look-around.",
            NoMatchingEvent => "Make the pattern match the whole name of an event.",
            NotSingleSymbols => "Write single symbols, or use an `nfa` for longer labels.",
            StartState => "Give a `dfa` one start state, and an `nfa` at least one.",
            ElseInNfa => "Write out the symbols that `else` stands for.",
            Nondeterministic => "Remove one of the transitions, or make the machine an `nfa`.",
            ImportFailed => "Correct the path or the name, or mend the imported file.",
            ImportCycle => "Move what the files share into one that imports none of them.",
            UnreadableAutomaton => "Mend the file, or export it again as a finite automaton.",
            AssertionFailed => {
                "Follow the counterexample through both sides to find the wrong one."
            }
            VacuousAssertion => "Mend the side that checks nothing, or write `== nothing`.",
            Limit => "Make the definition smaller, or raise the limits on states and memory.",
            NotMinimal => "Merge the states, unless they were meant to differ.",
            UnreachableState => "Look for a misspelt state, or remove this one.",
            NeverAccepts => "Look for a misspelt target; a deliberate trap loops to itself.",
            EmptyLanguage => "Mend the definition, or assert that it equals `nothing`.",
            DuplicateTransition => "Remove the second transition.",
            CoveredAlternative => "Remove the alternative, or narrow the others.",
            ComplementOfSymbols => "For one symbol other than X, write `. - X`.",
            ClassSpellsName => "Write the name without brackets.",
            CharactersForEvents => "Write an event as its name, and any event as a bare `.`.",
            OtherDialect => "Rewrite that part so that all engines read it alike.",
            MissingComma => "Put a comma between the strings, or write one string.",
            NarrowWildcard => "Define the pattern under the wider alphabet.",
            SyncBlocksSymbol => "Define each operand under an alphabet of only its own symbols.",
            HiddenCharacter => "Remove the character, or write it as an escape.",
            UnusedImport => "Remove the import.",
            UnusedSymbol => "Use the symbol, or remove it from the alphabet.",
            DoubtfulReading => "Choose the reading that you mean, as the message's help says.",
            UnknownCode => "Correct the code in the comment.",
        }
    }
}
