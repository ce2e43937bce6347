#!/usr/bin/env bash
# Lints the Neovim plugin, tests it in the oldest and the newest Neovim, and tries its install lines.
set -euo pipefail
source .ci/tools.sh
need_debian graphviz
need_conda stylua=2.5.2
need_conda lua-language-server=3.17.1
TOOLS="$TOOLS/oldest" need_conda nvim=0.11.6
need_conda nvim=0.12.2
cargo build --quiet --package nerode

home="$(mktemp -d)"
trap 'rm -rf "$home"' EXIT
export XDG_CONFIG_HOME="$home/config" XDG_DATA_HOME="$home/data" XDG_STATE_HOME="$home/state"

stylua --check --config-path editors/nvim/stylua.toml editors/nvim plugin
VIMRUNTIME="$TOOLS/nvim/share/nvim/runtime" lua-language-server --check editors/nvim --logpath "$home/log" >"$home/types" ||
  { cat "$home/types" && exit 1; }

nvim --clean --headless -l editors/nvim/test/main.lua
"$TOOLS/oldest/nvim/bin/nvim" --clean --headless -l editors/nvim/test/main.lua

echo "Installed as a package, with a server that the plugin builds:"
mkdir -p "$XDG_DATA_HOME/nvim/site/pack/nerode/start"
ln -s "$PWD" "$XDG_DATA_HOME/nvim/site/pack/nerode/start/nerode"
nvim --headless -c 'luafile editors/nvim/test/installed.lua'
rm -r "$XDG_DATA_HOME"

echo "Installed by a plugin manager, with a server on PATH:"
mkdir -p "$XDG_CONFIG_HOME/nvim"
echo 'vim.pack.add({ vim.uri_from_fname(vim.fn.getcwd()) }, { confirm = false })' >"$XDG_CONFIG_HOME/nvim/init.lua"
PATH="$PWD/target/debug:$PATH" nvim --headless -c 'luafile editors/nvim/test/installed.lua'
