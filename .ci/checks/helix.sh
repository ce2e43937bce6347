#!/usr/bin/env bash
# Drives real Helix in tmux, set up with editors/helix/languages.toml and the grammar's README.
set -euo pipefail
source .ci/tools.sh
need_debian tmux g++
need_conda helix=25.07.1
cargo build --quiet --package nerode

home="$(mktemp -d)"
terminal() { tmux -u -S "$home/tmux" -f /dev/null "$@"; }
trap 'terminal kill-server 2>/dev/null || true; rm -rf "$home"' EXIT

# wait_for DESCRIPTION COMMAND...
wait_for() {
  for _ in $(seq 300); do
    "${@:2}" && echo "ok  $1" && return
    sleep 0.2
  done
  terminal capture-pane -p || true
  echo "FAILED  $1" >&2
  return 1
}
shows() { grep -qE -- "$1" <(terminal capture-pane -p); }
lacks() { ! shows "$1"; }
is_empty() { [ -z "$(ls -A "$1")" ]; }
type_in() { terminal send-keys -l "$1" && terminal send-keys Enter; }

# choose_action TITLE: picks it from the menu of code actions.
choose_action() {
  terminal send-keys Space a
  wait_for "offers: $1" shows "$1"
  local row
  row="$(terminal capture-pane -p | grep -nE -m1 -- "$1" | cut -d: -f1)"
  # The menu opens under the cursor, which is on line 4.
  for _ in $(seq 6 "$row"); do terminal send-keys Down; done
  terminal send-keys Enter
}

mkdir -p "$home/config/helix" "$home/work" "$home/tmp"
cp editors/helix/languages.toml "$home/config/helix/"
cp editors/testdata/client.nerode "$home/work/"

# Only what a clone has.
mkdir -p "$home/clone" "$home"/config/helix/runtime/{grammars,queries}
git ls-files -z grammars/tree-sitter-nerode | xargs -0 cp --parents --target-directory "$home/clone"
grammar="$home/clone/grammars/tree-sitter-nerode"
sed -i '1i use-grammars = { only = ["nerode"] }' "$home/config/helix/languages.toml"
printf '[[grammar]]\nname = "nerode"\nsource = { path = "%s" }\n' "$grammar" >>"$home/config/helix/languages.toml"
cp -r "$grammar/queries" "$home/config/helix/runtime/queries/nerode"
XDG_CONFIG_HOME="$home/config" hx --grammar build
health="$(XDG_CONFIG_HOME="$home/config" NO_COLOR=1 hx --health nerode)"
wait_for "the grammar builds" grep -q 'Tree-sitter parser:.*✓' <<<"$health"

terminal new-session -d -x 160 -y 40 -c "$home/work" env PATH="$PWD/target/debug:$PATH" TMPDIR="$home/tmp" \
  XDG_CONFIG_HOME="$home/config" XDG_CACHE_HOME="$home/cache" hx client.nerode:4:5

wait_for "diagnostics" shows '●'
type_in ':tree-sitter-highlight-name'
wait_for "the name is highlighted" shows '\btype\b'
terminal send-keys Escape

terminal send-keys Space k
wait_for "hover" shows '4 states \(3 live, 1 dead\)'
terminal send-keys Escape
wait_for "hover closes" lacks 'live, 1 dead'

choose_action 'Show.*minimal'
wait_for "the minimal DFA opens" shows 'waiting -> waiting: timeout'
wait_for "its file is private" test -n "$(find "$home/tmp" -mindepth 1 -maxdepth 1 -name 'nerode-*' -perm 700)"
type_in ':buffer-close'
wait_for "the spec is unchanged" shows 'retrying -> waiting'

choose_action 'Explain with L'
wait_for "the run opens as Markdown" shows '# How L\* learns .Client.'
type_in ':buffer-close'
wait_for "the spec is back" shows 'retrying -> waiting'

choose_action 'Replace.*minimal'
wait_for "the definition is replaced" lacks 'retrying'

type_in ':write-quit'
wait_for "the file is saved" grep -q 'waiting -> waiting: timeout' "$home/work/client.nerode"
wait_for "nothing is left behind" is_empty "$home/tmp"
