#!/usr/bin/env bash
# Builds Stockfish 17.1 for this CPU and installs it as TARGET.
#
#   build.sh TARGET
#
# The source is Debian 13's package, which holds the networks too. It comes through this
# machine's own Debian mirror, with a private sources list: apt's settings stay as they are.
# STOCKFISH_ARCH picks another of Stockfish's ARCH values, such as x86-64-avx2.
set -euo pipefail

readonly SUITE=trixie
readonly TARBALL=stockfish_17.orig.tar.gz
readonly SHA256=d4472666e7121c5f167eac4358b9e3fd41f2694c451ee552eb2e18cdf3583da2

fail() {
  echo "cannot build Stockfish 17.1: $1" >&2
  exit 1
}

target=${1:?usage: build.sh TARGET}
command -v apt-get >/dev/null || fail "its source comes through apt, which this system lacks"

# shellcheck disable=SC2016 # apt expands these.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | awk 'NR == 1')
[ -n "$mirror" ] || fail "apt knows no Debian mirror"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$work/cache/archives/partial"
# The tarball is pinned by its digest, so an old keyring that lacks the suite's key does no harm.
echo "deb-src [trusted=yes] $mirror $SUITE main" >"$work/sources.list"
private_apt() {
  apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" \
    -o "APT::Sandbox::User=$(id -un)" "$@"
}

echo "Fetching the source of Stockfish 17.1"
(cd "$work" && private_apt update && private_apt source --tar-only --download-only stockfish) \
  >"$work/log" 2>&1 || fail "$(tail -n 3 "$work/log")"
echo "$SHA256  $work/$TARBALL" | sha256sum --check --status || fail "the mirror holds another version"
mkdir "$work/source"
tar -xf "$work/$TARBALL" -C "$work/source" --strip-components=1

echo "Building Stockfish 17.1 (about two minutes)"
build() {
  make -C "$work/source/src" -j "$(nproc)" "$1" "ARCH=${STOCKFISH_ARCH:-native}" >"$work/log" 2>&1
}
# Profile guidance runs the program, which this CPU cannot do with a build for a newer one.
build profile-build || { build objclean && build profileclean && build build; } ||
  fail "$(tail -n 5 "$work/log")"

mkdir -p "$(dirname "$target")"
install -s -m 755 "$work/source/src/stockfish" "$target.new"
mv "$target.new" "$target"
echo "Installed $target"
