" The text of `:Nerode explain`.
if exists("b:current_syntax")
  finish
endif

syntax match nerodeExplainHeading /^── .*/
syntax match nerodeExplainCode /`[^`]\+`/
syntax match nerodeExplainRule /│\|─*┼─*/
syntax match nerodeExplainCause /\%(│.*\)\@<=\%(\[[01]\]\|were equal\|differ\)/
syntax match nerodeExplainNew /\%(│.*\)\@<=\<new\%( in S\)\=\>/

highlight default link nerodeExplainHeading Title
highlight default link nerodeExplainCode String
highlight default link nerodeExplainRule NonText
highlight default link nerodeExplainCause DiagnosticWarn
highlight default link nerodeExplainNew Added

let b:current_syntax = "nerode-explain"
