/**
 * The Nerode language for tree-sitter. It reads every valid spec as the server does, and leaves
 * the errors for ambiguous notation, such as `a+b`, to the server.
 */

/** @type {(rule: RuleOrLiteral) => SeqRule} */
const commaSeparated = (rule) => seq(rule, repeat(seq(",", rule)));

/**
 * A token cannot recurse, so this spells out classes that nest `depth` deep after `&&` or `--`.
 * @type {(depth: number) => SeqRule}
 */
const characterClass = (depth) => {
  const items = [/[^\]\\\r\n]/, /\\[^\r\n]/, /\[:\^?[a-z]+:\]/];
  const nested = depth > 0 ? [seq(/(&&|--) */, characterClass(depth - 1))] : [];
  return seq(/\[\^?\]?/, repeat(choice(...items, ...nested)), "]");
};

/** @type {(plain: RegExp, flags: RegExp) => SeqRule} */
const regexLiteral = (plain, flags) =>
  seq("/", repeat1(choice(plain, /\\[\s\S]/, characterClass(2))), "/", flags);

/** @type {($: GrammarSymbols<string>, quote: string, plain: RegExp) => SeqRule} */
const quoted = ($, quote, plain) =>
  seq(quote, repeat(choice(token.immediate(prec(1, plain)), $.escape)), token.immediate(quote));

export default grammar({
  name: "nerode",

  // A line end is white space, except where src/scanner.c finds that it ends a statement.
  externals: ($) => [$._line_end],
  extras: ($) => [/[\p{White_Space}\uFEFF]/u, $.comment],
  word: ($) => $.name,
  supertypes: ($) => [$._expression],

  rules: {
    source_file: ($) =>
      seq(
        repeat(choice(seq($._statement, $._end), $.alphabet, $.machine, ";")),
        optional($._statement),
      ),
    _statement: ($) => choice($.definition, $.import, $.assertion),
    _end: ($) => choice($._line_end, ";"),

    alphabet: ($) =>
      seq("alphabet", "{", optional(seq(commaSeparated($._alphabet_item), optional(","))), "}"),
    _alphabet_item: ($) => choice($.name, $.quoted_name, $.string, $.class, $.spread),
    spread: ($) => seq("..", $.name),

    definition: ($) => seq("let", field("name", $.name), "=", field("value", $._expression)),

    import: ($) =>
      seq(
        "import",
        commaSeparated($.import_item),
        "from",
        field("path", $.string),
        optional(seq("with", commaSeparated($.import_option))),
      ),
    import_item: ($) => seq(field("name", $.name), optional(seq("as", field("alias", $.name)))),
    import_option: ($) =>
      choice(seq("start", $.state), seq("labels", field("reading", choice($.name, $.quoted_name)))),

    assertion: ($) =>
      seq(
        "assert",
        field("left", $._expression),
        choice(
          seq(field("relation", choice("==", "<=")), field("right", $._expression)),
          seq(
            field("relation", choice("accepts", "rejects")),
            commaSeparated(field("right", $._expression)),
          ),
        ),
      ),

    machine: ($) =>
      seq(field("kind", choice("dfa", "nfa")), field("name", $.name), field("body", $.body)),
    body: ($) => seq("{", repeat(choice(seq($._line, $._end), ";")), optional($._line), "}"),
    _line: ($) => choice($.start_states, $.accept_states, $.transition),
    start_states: ($) => seq("start", commaSeparated($.state)),
    accept_states: ($) => seq("accept", commaSeparated($.state)),
    transition: ($) =>
      seq(
        commaSeparated(field("source", $.state)),
        "->",
        field("target", $.state),
        ":",
        commaSeparated(field("label", choice($._expression, $.else))),
      ),
    state: ($) => choice($.name, $.quoted_name, alias(choice("start", "accept"), $.name)),

    _expression: ($) =>
      choice(
        $.union,
        $.intersection,
        $.difference,
        $.concatenation,
        $.complement,
        $.repetition,
        $.group,
        $.call,
        $.name,
        $.quoted_name,
        $.string,
        $.class,
        $.regex,
        $.any,
        $.empty_word,
        $.empty_language,
      ),
    union: ($) => prec.left(1, seq($._expression, "|", $._expression)),
    intersection: ($) => prec.left(2, seq($._expression, "&", $._expression)),
    difference: ($) => prec.left(2, seq($._expression, "-", $._expression)),
    concatenation: ($) => prec.left(3, seq($._expression, $._expression)),
    complement: ($) => prec(4, seq("~", $._expression)),
    repetition: ($) => prec(5, seq($._expression, choice("*", "+", "?", $.count))),
    count: ($) => seq("{", $.number, optional(seq(",", optional($.number))), "}"),
    group: ($) => seq("(", $._expression, ")"),
    call: ($) =>
      seq(field("function", $.function), "(", commaSeparated($._expression), optional(","), ")"),

    quoted_name: ($) => quoted($, "'", /[^'\\\r\n]+/),
    string: ($) => quoted($, '"', /[^"\\\r\n]+/),
    escape: () => token.immediate(/\\([nrt\\'"]|u\{[0-9A-Fa-f]+\})/),
    class: () => token(characterClass(3)),
    // Only a literal with the flag x may span lines.
    regex: () =>
      token(
        choice(
          regexLiteral(/[^/\\\x5B\r\n]/, /[imsx]*/),
          regexLiteral(/[^/\\\x5B]/, /[ims]*x[imsx]*/),
        ),
      ),
    function: () => /@[a-z]+/,
    number: () => /[0-9]+/,
    name: () => /\p{XID_Continue}+/u,
    any: () => ".",
    empty_word: () => "ε",
    empty_language: () => choice("nothing", "∅"),
    else: () => "else",
    comment: () => /\/\/[^\r\n\u0085\u2028\u2029]*/,
  },
});
