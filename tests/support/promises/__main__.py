"""`python -m tests.support.promises COMMIT FOLDER` has that commit record its promises in the folder."""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks import trees

commit, folder = sys.argv[1], Path(sys.argv[2]).resolve()
folder.mkdir()  # A release's record is never written again.
with tempfile.TemporaryDirectory() as scratch:
    release = trees.unpack(commit, Path(scratch))
    shutil.copytree(Path(__file__).parent, release.root / "promises")
    code = f"from promises.recording import record; record({str(folder)!r})"
    print(release.run(code, release.environment(Path(scratch, "data"))))
