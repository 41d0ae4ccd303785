#!/usr/bin/env bash
# Installs what is missing, and nothing else.
#
#   install.sh PART...
#
# The parts are listed at the end.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}/plytale

have() { command -v "$1" >/dev/null; }

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Takes a package's name under apt, dnf, pacman and Homebrew; the first stands for any left out.
package() {
  echo "Installing $1"
  if have apt-get; then
    local install=(env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$1")
    { as_root apt-get update -qq || true; } && as_root "${install[@]}" >/dev/null
  elif have dnf; then
    as_root dnf install -qy "${2:-$1}"
  elif have pacman; then
    as_root pacman -S --needed --noconfirm "${3:-$1}"
  elif have brew; then
    brew install "${4:-$1}"
  else
    echo "No package manager that this script knows: install $1 and try again." >&2
    return 1
  fi
}

compiler() {
  { have cc && have c++; } || package build-essential gcc-c++ base-devel gcc
}

rust() {
  local wanted found
  compiler
  wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
  found=$(cargo --version 2>/dev/null | cut -d ' ' -f 2 || true)
  if [ -n "$found" ] && printf '%s\n' "$wanted" "$found" | sort -C -V; then
    return
  fi
  if ! have rustup; then
    have curl || { package ca-certificates && package curl; }
    curl --proto '=https' -fsS https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain none
  fi
  # For this folder only: other projects keep their toolchain.
  rustup toolchain install "$wanted"
  rustup override set --path "$root" "$wanted"
}

engine() {
  if "$data/stockfish" uci 2>/dev/null | grep uciok >/dev/null; then
    return
  fi
  # What is there does not run, as after a move to another CPU.
  rm -f "$data/stockfish"
  compiler
  # Stockfish's build wants one of them even when it has nothing to download.
  have curl || have wget || package curl
  "$root/deploy/engine/build.sh" "$data/stockfish" && return
  echo "Using the system's Stockfish instead."
  have stockfish || [ -x /usr/games/stockfish ] || package stockfish
}

# Debian would start a system-wide server for each, listening to the world. Ours are private.
server_package() {
  local policy=/usr/sbin/policy-rc.d status=0
  if ! have apt-get || [ -e $policy ]; then
    package "$@"
    return
  fi
  printf '#!/bin/sh\nexit 101\n' | as_root install -m 755 /dev/stdin $policy
  package "$@" || status=$?
  as_root rm $policy
  if have systemctl; then
    as_root systemctl disable --quiet "${1/erlang-base/epmd.socket}" || true
  fi
  return $status
}

servers() {
  have redis-server || have valkey-server || server_package redis-server valkey valkey redis
  if [ ! -x /usr/lib/rabbitmq/bin/rabbitmq-server ] && ! have rabbitmq-server; then
    have epmd || server_package erlang-base erlang erlang erlang
    server_package rabbitmq-server rabbitmq-server rabbitmq rabbitmq
  fi
}

# Programs that conda-forge has and Debian lacks.
conda() {
  local installer prefix=$data/conda-$1
  [ -d "$prefix/bin" ] && return
  installer=$(type -P micromamba mamba conda | head -n 1) || true
  if [ -z "$installer" ]; then
    echo "This needs micromamba, mamba or conda: install one and try again." >&2
    return 1
  fi
  "$installer" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}"
}

python() {
  local venv=$root/.venv
  cmp -s "$root/requirements.txt" "$venv/requirements.txt" && return
  python3 -c 'import ensurepip' 2>/dev/null || package python3-venv python3 python python
  python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check -r "$root/requirements.txt"
  cp "$root/requirements.txt" "$venv/"
}

# The tests run it in their pages, to check accessibility.
axe() {
  [ -f "$data/axe/node_modules/axe-core/axe.min.js" ] && return
  have npm || package npm npm npm node
  npm install --silent --no-audit --no-fund --prefix "$data/axe" axe-core@4.14.1
}

for part in "$@"; do
  case $part in
    rust) rust ;;
    engine) engine ;;
    servers) servers ;;
    test-tools)
      have ps || package procps procps-ng procps-ng
      have openssl || package openssl
      have chromium || have chromium-browser || package chromium
      have chromedriver || package chromium-driver chromedriver chromium chromedriver
      axe
      ;;
    game-engines)
      have fairy-stockfish || [ -x /usr/games/fairy-stockfish ] || package fairy-stockfish
      conda katago 'katago=1.16.4=cpu*'
      ;;
    rabbitmq4) conda rabbitmq4 'rabbitmq-server=4' ;;
    s3) conda s3 seaweedfs ;;
    kubernetes) conda kubernetes kubernetes-server etcd kubernetes-client kubernetes-helm ;;
    deploy-tools)
      conda deploy docker-compose
      have promtool || server_package prometheus golang-github-prometheus
      ;;
    image-tools)
      have buildah || package buildah
      have debootstrap || package debootstrap
      ;;
    python) python ;;
    npm) have npx || package npm npm npm node ;;
    shellcheck) have shellcheck || package shellcheck ShellCheck ;;
    *) echo "install.sh: there is no part \"$part\"" >&2 && exit 2 ;;
  esac
done
