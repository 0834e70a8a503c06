#!/usr/bin/env bash
# The Khronos glTF validator, which tests/support/gltf.py runs.
set -euo pipefail
npm install --prefix .ci/gltf --no-save --no-package-lock --no-audit --no-fund \
  gltf-validator@2.0.0-dev.3.10
