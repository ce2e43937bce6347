if exists('b:current_syntax')
  finish
endif

" Most keywords count by position, since states and events may be called `start` or `import`.
let s:head = '\%(\%(^\|[;{}]\)\s*\)\@40<='
let s:before_name = '\ze\s\+\%(\k\|''\)'

syntax iskeyword @,48-57,_,192-255
syntax keyword nerodeOperatorWord accepts rejects else
syntax keyword nerodeConstant nothing ε
syntax match nerodeConstant "∅"
syntax match nerodeOperator "->\|==\|<=\|[-|&~*+?=.]"
syntax match nerodeCount "{\s*\d\+\s*\%(,\s*\d*\s*\)\?}"
syntax match nerodeFunction "@\k\+"

execute 'syntax match nerodeKeyword /' .. s:head .. '\%(let\|dfa\|nfa\)' .. s:before_name .. '/ nextgroup=nerodeName skipwhite'
execute 'syntax match nerodeKeyword /' .. s:head .. '\%(start\|accept\)' .. s:before_name .. '/'
execute 'syntax match nerodeKeyword /' .. s:head .. 'assert\>\ze\s*\%(->\|[, \t]\)\@!/'
execute 'syntax match nerodeKeyword /' .. s:head .. 'alphabet\ze\s*{/ nextgroup=nerodeAlphabet skipwhite'
execute 'syntax region nerodeImport matchgroup=nerodeInclude start=/' .. s:head .. 'import' .. s:before_name
      \ .. '/ end=/\<from\ze\s*"/ end=/,\@1<!$/ contains=nerodeAs,nerodeComment'
syntax keyword nerodeAs as contained
syntax region nerodeOptions matchgroup=nerodeInclude start=/\%(\<from\s*"\%([^"\\]\|\\.\)*"\s*\)\@400<=with\>/
      \ end=/\ze;/ end=/,\@1<!$/ contains=nerodeOption,nerodeQuoted,nerodeComment
syntax match nerodeOption "\<\%(start\|labels\)\ze\s\+\%(\k\|'\)" contained
syntax match nerodeName "\k\+" contained
syntax region nerodeAlphabet start="{" end="}" contained contains=nerodeString,nerodeQuoted,nerodeClass,nerodeComment

syntax match nerodeEscape "\\\%([upPx]{[^}]*}\|.\)" contained
syntax region nerodeString start=+"+ end=+"\|$+ contains=nerodeEscape
syntax region nerodeQuoted start=+'+ end=+'\|$+ contains=nerodeEscape
syntax region nerodeClass matchgroup=nerodeClass start="\[\^\?\]\?" end="\]\|$" contains=nerodeEscape,nerodeClass
syntax region nerodeRegex start="/" end="/[imsx]*\|$" contains=nerodeEscape,nerodeClass
syntax match nerodeComment "//.*" contains=@Spell

highlight default link nerodeAs nerodeInclude
highlight default link nerodeClass String
highlight default link nerodeComment Comment
highlight default link nerodeConstant Constant
highlight default link nerodeCount Number
highlight default link nerodeEscape SpecialChar
highlight default link nerodeFunction Function
highlight default link nerodeInclude Include
highlight default link nerodeKeyword Keyword
highlight default link nerodeName Type
highlight default link nerodeOperator Operator
highlight default link nerodeOperatorWord Keyword
highlight default link nerodeOption Keyword
highlight default link nerodeQuoted Character
highlight default link nerodeRegex String
highlight default link nerodeString String

let b:current_syntax = 'nerode'
