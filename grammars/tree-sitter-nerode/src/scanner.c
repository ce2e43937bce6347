// Finds the line ends that end a statement: those after which no operator carries it on.

#include "tree_sitter/parser.h"

enum TokenType { LINE_END };

static bool is_line_end(int32_t c) {
  return c == '\n' || c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029;
}

static bool is_blank(int32_t c) {
  return c == ' ' || c == '\t' || c == '\v' || c == '\f' || c == 0xA0 || c == 0x1680 ||
         (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F || c == 0x3000 || c == 0xFEFF;
}

static bool eat(TSLexer *lexer, const char *text) {
  for (; *text; text++) {
    if (lexer->lookahead != *text) return false;
    lexer->advance(lexer, false);
  }
  return true;
}

static bool eat_word(TSLexer *lexer, const char *word) {
  if (!eat(lexer, word)) return false;
  int32_t c = lexer->lookahead;
  if (c > 0x7F) return is_blank(c) || is_line_end(c) || c == 0x2205; // the empty set
  return c != '_' && !(c >= '0' && c <= '9') && !((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

static bool next_code_continues(TSLexer *lexer) {
  for (;;) {
    while (is_blank(lexer->lookahead) || is_line_end(lexer->lookahead)) lexer->advance(lexer, false);
    if (lexer->lookahead != '/') break;
    if (!eat(lexer, "//")) return false;
    while (!is_line_end(lexer->lookahead) && !lexer->eof(lexer)) lexer->advance(lexer, false);
  }
  switch (lexer->lookahead) {
    case '|':
    case '&': return true;
    case '-': return !eat(lexer, "->");
    case '=': return eat(lexer, "==");
    case '<': return eat(lexer, "<=");
    case 'a': return eat_word(lexer, "accepts");
    case 'r': return eat_word(lexer, "rejects");
    default: return false;
  }
}

bool tree_sitter_nerode_external_scanner_scan(void *state, TSLexer *lexer, const bool *valid) {
  if (!valid[LINE_END]) return false;
  while (is_blank(lexer->lookahead)) lexer->advance(lexer, true);
  if (!is_line_end(lexer->lookahead)) return false;
  lexer->advance(lexer, false);
  lexer->mark_end(lexer);
  lexer->result_symbol = LINE_END;
  return !next_code_continues(lexer);
}

// The scanner keeps no state.
void *tree_sitter_nerode_external_scanner_create(void) { return NULL; }
void tree_sitter_nerode_external_scanner_destroy(void *state) {}
unsigned tree_sitter_nerode_external_scanner_serialize(void *state, char *buffer) { return 0; }
void tree_sitter_nerode_external_scanner_deserialize(void *state, const char *buffer, unsigned length) {}
