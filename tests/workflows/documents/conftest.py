import shutil
import subprocess

import pytest


@pytest.fixture(scope="session")
def converted(unavailable, tmp_path_factory):
    """Has LibreOffice save files in another format."""
    if not (program := shutil.which("soffice")):
        unavailable("LibreOffice is not installed")
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('office').as_uri()}"

    def converted(kind, *paths):
        command = [
            program,
            profile,
            "--headless",
            "--convert-to",
            kind,
            "--outdir",
            paths[0].parent,
        ]
        subprocess.run([*command, *paths], check=True, capture_output=True)
        return [path.with_suffix("." + kind.partition(":")[0]) for path in paths]

    return converted
