; Where two patterns capture one node, the later one wins.

(name) @variable
(quoted_name) @constant
(comment) @comment
(string) @string
(escape) @string.escape
[(class) (regex)] @string.regexp
(number) @number
(function) @function.builtin
[(any) (empty_word) (empty_language)] @constant.builtin

(alphabet (name) @constant)
(spread (name) @type)
(definition name: (name) @type)
(machine name: (name) @type)
(import_item (name) @type)
(import_option reading: (_) @constant.builtin)
(state [(name) (quoted_name)] @label)

["alphabet" "let" "dfa" "nfa" "assert" "start" "accept" (else)] @keyword
["import" "as" "from" "with" "labels"] @keyword.import
["accepts" "rejects"] @keyword.operator

["=" "==" "<=" "->" "|" "&" "-" "~" "*" "+" "?" ".."] @operator
["," ":" ";"] @punctuation.delimiter
["(" ")" "{" "}"] @punctuation.bracket
