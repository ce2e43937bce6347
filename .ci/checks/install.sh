#!/usr/bin/env bash
# Outside the checkout, the main job runs from `cargo install --git` and from the packages.
set -euo pipefail

scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
# Not the checkout's: Cargo would take what was built there for the installed code.
export CARGO_TARGET_DIR="$scratch/target" CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0

# main_job ROOT: runs the binary that was installed there, in a folder with only a spec.
main_job() (
  mkdir "$1/work" && cd "$1/work"
  echo 'let Ending = /(a|b)*abb/; assert Ending accepts "babb"' >spec.nerode
  "$1/bin/nerode" check
  "$1/bin/nerode" minimize spec.nerode | grep '5 states (4 live, 1 dead)'
  "$1/bin/nerode" explain spec.nerode -o run.html
)

# A repository of its own holds the tree as it is now, committed or not.
mkdir "$scratch/repository"
tar --create --exclude=.git --exclude=target --exclude=node_modules . | tar --extract -C "$scratch/repository"
cd "$scratch/repository"
git init --quiet
git add --all
git -c user.name=check -c user.email= commit --quiet --message check

cargo install --quiet --debug --locked --git "file://$PWD" --root "$scratch/from-git" nerode
main_job "$scratch/from-git"

cargo package --quiet --workspace --exclude nerode-testkit --no-verify
mkdir "$scratch/packages" && cd "$scratch/packages"
rm -rf "$scratch/repository"
patches=()
for package in "$CARGO_TARGET_DIR"/package/*.crate; do
  tar --extract --file "$package"
  folder="$(basename "$package" .crate)"
  test -s "$folder/LICENSE-MIT"
  # Each library comes from its package, as it would from a registry.
  [ "${folder%-*}" = nerode ] || patches+=(--config "patch.crates-io.${folder%-*}.path='$PWD/$folder'")
done
cargo install --quiet --debug --path nerode-[0-9]* --root "$scratch/from-packages" "${patches[@]}"
main_job "$scratch/from-packages"
