"""The Khronos glTF validator."""

import json
import subprocess

from . import outside

FOLDER = outside.ROOT / ".ci/gltf"
SCRIPT = """
const bytes = new Uint8Array(require("fs").readFileSync(process.argv[1]));
require("gltf-validator").validateBytes(bytes).then((r) => console.log(JSON.stringify(r.issues)));
"""


def complaints(path):
    """Its errors and warnings about a GLB file."""
    if not (FOLDER / "node_modules").exists():
        outside.missing("the glTF validator is not installed; run .ci/setup/tracks.sh")
    command = [outside.program("node"), "-e", SCRIPT, path.absolute()]
    issues = json.loads(subprocess.run(command, cwd=FOLDER, capture_output=True, check=True).stdout)
    return [issue for issue in issues["messages"] if issue["severity"] < 2]
