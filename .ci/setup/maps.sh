# Phaser, which the tests load our Tiled maps with.
set -euo pipefail
npm install --prefix .ci/phaser --no-save --no-package-lock --no-audit --no-fund phaser@4.3.0
