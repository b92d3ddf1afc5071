"""Builds the front end into the wheel, which takes Node.js. pyproject.toml has everything else."""

import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithFrontEnd(build_py):
    def run(self) -> None:
        # An editable install is `make install`'s, which builds the front end only when that has changed.
        if not self.editable_mode:
            front_end = Path(__file__).parent / "frontend"
            if not (front_end / "node_modules").exists():
                subprocess.run(["npm", "ci"], cwd=front_end, check=True)
            subprocess.run(["npm", "run", "build"], cwd=front_end, check=True)
        super().run()


setup(cmdclass={"build_py": BuildWithFrontEnd})
