#!/usr/bin/env bash
# Has two workers and an aggregator from the image tell a game, and compares that with one machine.
#
#   try-image.sh FOLDER
#
# FOLDER is the one that image.sh built the image in.
# buildah kills the roles when they are asked to stop, and reports that as an error. It does no harm.
set -euo pipefail
cd "$(dirname "$0")/.."

CONTAINERS_STORAGE_CONF=$(realpath "${1:?usage: try-image.sh FOLDER}")/storage.conf
export CONTAINERS_STORAGE_CONF BUILDAH_ISOLATION=chroot

work=$(mktemp -d)
CONTAINER=$(buildah from --pull-never plytale)
export CONTAINER
trap 'buildah rm "$CONTAINER" >/dev/null; rm -rf "$work"' EXIT
cat >"$work/plytale" <<'SCRIPT'
#!/usr/bin/env bash
# The image's entry point, as the image's user, with its own /store.
export PLYTALE_FLEET__STORE=/store
settings=()
for name in "${!PLYTALE_@}"; do settings+=(--env "$name=${!name}"); done
exec buildah run "${settings[@]}" "$CONTAINER" -- plytale "$@"
SCRIPT
chmod +x "$work/plytale"
buildah copy --quiet "$CONTAINER" examples/club-game.pgn /game.pgn

[ "$(buildah run "$CONTAINER" id -u)" = 10001 ]
scripts/fleet.sh "$work/plytale" "$work/plytale" tell /game.pgn --profile quick --fleet --out on-fleet
"$work/plytale" tell /game.pgn --profile quick --out alone >/dev/null
buildah run "$CONTAINER" cmp on-fleet/stories.jsonl alone/stories.jsonl
echo "The image's fleet told the same story as one machine."
