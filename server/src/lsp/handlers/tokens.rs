//! Semantic tokens: what each name refers to, which a grammar cannot know.

use nerode_analysis::Referent;
use nerode_syntax::Span;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;

use crate::lsp::server::Server;

/// An answer covers at most this many bytes. For text past that, editors ask for the visible range.
const LONGEST_RANGE: u32 = 256 << 10;

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: vec![
            SemanticTokenType::TYPE,
            SemanticTokenType::ENUM_MEMBER,
            SemanticTokenType::EVENT,
        ],
        token_modifiers: vec![SemanticTokenModifier::DECLARATION],
    }
}

pub async fn tokens(server: &Server, uri: &Url, range: Option<Range>) -> Result<SemanticTokens> {
    let tokens = server.read(uri, move |snapshot| {
        let span = range.map_or(Span::new(0, u32::MAX), |range| snapshot.span(range));
        let span = Span::new(span.start, span.end.min(span.start + LONGEST_RANGE));
        let (mut data, mut previous) = (Vec::new(), Position::default());
        snapshot.spec().visit_references(span, |reference| {
            let Range { start, end } = snapshot.range(reference.span);
            let column = if start.line == previous.line { previous.character } else { 0 };
            data.push(SemanticToken {
                delta_line: start.line - previous.line,
                delta_start: start.character - column,
                length: end.character - start.character,
                token_type: match reference.referent {
                    Referent::Definition(_) | Referent::AliasedImport(_) => 0,
                    Referent::State(..) => 1,
                    Referent::Symbol(_) => 2,
                },
                token_modifiers_bitset: reference.is_declaration.into(),
            });
            previous = start;
        });
        SemanticTokens { result_id: None, data }
    });
    tokens.await
}
