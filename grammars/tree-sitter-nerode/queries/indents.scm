; Neovim reads the captures with a dot, and Helix those without.

[(alphabet) (body) (group) (call)] @indent.begin @indent
[(definition) (assertion) (import) (transition) (start_states) (accept_states)] @indent.begin @indent

(alphabet "}" @indent.branch @indent.end @outdent)
(body "}" @indent.branch @indent.end @outdent)
")" @indent.branch @indent.end @outdent
