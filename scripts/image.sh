#!/usr/bin/env bash
# Builds deploy/Dockerfile with buildah. It needs root, and no registry: the base images are made
# from Debian's packages and this machine's Rust.
#
#   image.sh FOLDER
#
# FOLDER keeps the images, apart from any others that the machine has.
set -euo pipefail
cd "$(dirname "$0")/.."

folder=$(realpath -m "${1:?usage: image.sh FOLDER}")
export CONTAINERS_STORAGE_CONF=$folder/storage.conf BUILDAH_ISOLATION=chroot
DEBIAN=debian:bookworm-slim
RUST=$(sed -n 's/^FROM \(rust:[^ ]*\) .*/\1/p' deploy/Dockerfile)

has_image() { buildah images --quiet "$1" >/dev/null 2>&1; }

make_debian() {
  local container mirror
  # shellcheck disable=SC2016 # apt expands this.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | awk 'NR == 1')
  container=$(buildah from scratch)
  debootstrap --variant=minbase bookworm "$(buildah mount "$container")" "$mirror" >/dev/null
  buildah run "$container" apt-get clean
  buildah commit --quiet --rm "$container" "$DEBIAN"
}

make_rust() {
  local container toolchain
  container=$(buildah from --pull-never "$DEBIAN")
  toolchain=$(rustc --print sysroot)
  buildah run "$container" sh -c 'apt-get update -qq && apt-get install -qq --no-install-recommends g++ make' >/dev/null
  buildah copy --quiet "$container" "$toolchain/bin" /usr/local/bin
  buildah copy --quiet "$container" "$toolchain/lib" /usr/local/lib
  # Cargo then trusts what this machine trusts.
  buildah copy --quiet "$container" /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
  buildah commit --quiet --rm "$container" "$RUST"
}

mkdir -p "$folder"
cat >"$CONTAINERS_STORAGE_CONF" <<TOML
[storage]
driver = "vfs"
graphroot = "$folder/images"
runroot = "$folder/run"
TOML
has_image "$DEBIAN" || make_debian
has_image "$RUST" || make_rust
buildah bud --pull-never --file deploy/Dockerfile --tag plytale .
