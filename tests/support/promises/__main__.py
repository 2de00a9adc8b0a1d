"""`python -m tests.support.promises COMMIT FOLDER` has that commit record its promises in the folder."""

import argparse
import shutil
import tempfile
from pathlib import Path

from benchmarks import trees

parser = argparse.ArgumentParser(prog="python -m tests.support.promises", description=__doc__)
parser.add_argument("commit")
parser.add_argument("folder", type=Path)
arguments = parser.parse_args()
commit, folder = arguments.commit, arguments.folder.resolve()
folder.mkdir()  # A release's record is never written again.
with tempfile.TemporaryDirectory() as scratch:
    release = trees.unpack(commit, Path(scratch))
    shutil.copytree(Path(__file__).parent, release.root / "promises")
    code = f"from promises.recording import record; record({str(folder)!r})"
    print(release.run(code, release.environment(Path(scratch, "data"))))
