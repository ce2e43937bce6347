# Installs the programs that checks need, each once. Sourced by .ci/run and .ci/checks/*.sh.
# shellcheck shell=bash

TOOLS="${NERODE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/nerode-tools}"

# need_debian PACKAGE...
need_debian() {
  local as_root=()
  dpkg --status "$@" >/dev/null 2>&1 && return
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# need_conda NAME=VERSION [PACKAGE...]: installs them in a prefix of their own and puts that first on PATH.
need_conda() {
  local name="${1%%=*}" version="${1#*=}"
  compgen -G "$TOOLS/$name/conda-meta/$name-$version-*.json" >/dev/null ||
    micromamba create --quiet --yes --prefix "$TOOLS/$name" --channel conda-forge "$@"
  PATH="$TOOLS/$name/bin:$PATH"
}

# need_python PACKAGE==VERSION...: installs them in one virtual environment and puts it first on PATH.
need_python() {
  [ -x "$TOOLS/python/bin/pip" ] || python3 -m venv "$TOOLS/python"
  "$TOOLS/python/bin/pip" install --quiet "$@"
  PATH="$TOOLS/python/bin:$PATH"
}
