//! `import` statements.

use nerode_notation::{spell_string, unescape};

use super::Parser;
use super::messages::closest;
use crate::Span;
use crate::ast::{Import, ImportItem, Name};
use crate::lexer::TokenKind;

const IMPORT_FORM: &str = "an import is written `import A, B as C from \"lib.nerode\"`";
const OPTIONS: [&str; 2] = ["start", "labels"];
const OPTIONS_FORM: &str = "options follow the path, as in `with start q0, labels list`";

impl Parser<'_> {
    pub(super) fn import(&mut self) -> Import {
        self.bump();
        let mark = self.mark::<ImportItem>();
        if !self.at(TokenKind::Name) || self.at_word("from") && self.peek() == TokenKind::String {
            self.fail(self.expected("a name to import").with_help(IMPORT_FORM));
        }
        while let Some(name) = self.definition_name() {
            let renamed = self.at_word("as") && self.eat(TokenKind::Name);
            let alias = if renamed { self.definition_name() } else { None };
            self.push(ImportItem { name, alias });
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        let path = self.import_path();
        let mut import = Import { items: self.list_from(mark), path, start: None, labels: None };
        if self.eat_with() {
            self.import_option(&mut import);
            while self.eat(TokenKind::Comma) {
                self.import_option(&mut import);
            }
        }
        if !self.at_statement_end() {
            self.fail(self.expected("the end of the line").with_help(OPTIONS_FORM));
        }
        // The other file may have an event that is named like a keyword.
        self.keywords_may_be_symbols = true;
        import
    }

    fn import_path(&mut self) -> Option<Span> {
        if !self.at(TokenKind::Name) || closest(self.text(), ["from"]).is_none() {
            self.fail(self.expected("`from`").with_help(IMPORT_FORM));
            return None;
        } else if !self.at_word("from") {
            self.report_misspelt("from");
        }
        self.bump();
        if self.at(TokenKind::String) {
            let is_well_formed = self.token.is_well_formed();
            return Some(self.bump()).filter(|_| is_well_formed);
        }
        let mut error = self.expected("a path in double quotes");
        if self.at(TokenKind::QuotedName) && self.token.is_well_formed() {
            error = error.with_replacement(self.token.span, &spell_string(&unescape(self.text())));
        }
        self.fail(error);
        None
    }

    /// Whether options follow. It is an error if `with` is misspelt or left out.
    fn eat_with(&mut self) -> bool {
        if self.at(TokenKind::Name) && closest(self.text(), ["with"]).is_some() {
            if !self.at_word("with") {
                self.report_misspelt("with");
            }
            return self.eat(TokenKind::Name);
        }
        let is_left_out = OPTIONS.iter().any(|option| self.at_word(option));
        if is_left_out {
            self.report(self.expected("`with`").with_insertion(self.token.span.start, "with "));
        }
        is_left_out
    }

    fn import_option(&mut self, import: &mut Import) {
        let Some(option) = closest(self.text(), OPTIONS).filter(|_| self.at(TokenKind::Name))
        else {
            return self.fail(self.expected("`start` or `labels`").with_help(OPTIONS_FORM));
        };
        let (value, wanted) = match option {
            "start" => (&mut import.start, "a state"),
            _ => (&mut import.labels, "`sequence`, `list` or `event`"),
        };
        if value.is_some() {
            self.report(self.error(format!("`{option}` is given twice")));
        } else if !self.at_word(option) {
            self.report_misspelt(option);
        }
        self.bump();
        if !self.kind.is_name() {
            return self.fail(self.expected_quotable(wanted));
        }
        *value = Some(Name { span: self.bump() });
        if let Some(span) = self.unquoted_name() {
            self.fail(self.needs_quotes(span));
        }
    }
}
