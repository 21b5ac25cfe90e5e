#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. Nothing is downloaded after it.
set -euo pipefail
cd "$(dirname "$0")"
export HOTLOOP_CACHE="${HOTLOOP_CACHE:-$PWD/cache}"

if ! command -v micromamba >/dev/null; then
  apt-get update && apt-get install --yes curl bzip2 ca-certificates
  curl -fsSL https://micro.mamba.pm/api/micromamba/linux-64/latest |
    tar -xj -C /usr/local bin/micromamba
fi
micromamba create --yes --prefix "$PWD/node" --override-channels --channel conda-forge nodejs=24
export PATH="$PWD/node/bin:$PATH"

# This installs the rest, builds the challenge's own programs, and tests the reference.
cd ..
node source/hotloop/grader/gradescope/main.mjs --set-up
