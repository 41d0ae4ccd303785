#!/usr/bin/env bash
# Installs Stockfish under PREFIX for any CPU of this architecture: the builds, and a script that
# chooses between them.
#
#   bundle.sh PREFIX
set -euo pipefail

here=$(dirname "$0")
prefix=${1:?usage: bundle.sh PREFIX}
case $(uname -m) in
  x86_64) builds=(avx2=x86-64-avx2 plain=x86-64) ;;
  aarch64) builds=(plain=armv8) ;;
  *) builds=(plain=general-64) ;;
esac
for build in "${builds[@]}"; do
  STOCKFISH_ARCH=${build#*=} "$here/build.sh" "$prefix/lib/plytale/stockfish-${build%=*}"
done
install -D -m 755 "$here/stockfish.sh" "$prefix/bin/stockfish"
install -D -m 644 /dev/stdin "$prefix/share/doc/plytale/STOCKFISH" <<NOTICE
Stockfish 17.1 is free software under the GNU GPL, version 3, by the Stockfish developers.
These builds are of the unchanged upstream tarball in Debian 13's source package "stockfish".
NOTICE
