#!/usr/bin/env bash
# Makes the release archive, with Stockfish, in the folder dist. It unpacks into /usr/local.
#
#   package.sh PLYTALE
set -euo pipefail

binary=$(readlink -f "${1:?usage: package.sh PLYTALE}")
cd "$(dirname "$0")/.."
name=$("$binary" --version | tr ' ' -)-$(uname -m)-linux
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
prefix=$work/$name

deploy/engine/bundle.sh "$prefix"
install -s "$binary" "$prefix/bin/plytale"
install -D -m 644 -t "$prefix/lib/systemd/system" deploy/plytale-worker.service
cp -r README.md LICENSE docs examples deploy/monitoring "$prefix/share/doc/plytale"
mkdir -p dist
tar -C "$work" --owner=0 --group=0 -czf "dist/$name.tar.gz" "$name"
echo "Made dist/$name.tar.gz"
