"""The folder that preparation fills and fitting reads. It can be copied to another machine."""

import pickle
from dataclasses import dataclass
from pathlib import Path

from training.reader.plain import PlainExample


@dataclass(frozen=True)
class Workspace:
    root: Path = Path(__file__).parent.parent / ".cache" / "training"

    def backbone(self, name: str) -> Path:
        """Return the folder of a backbone's config, weights and tokenizer."""
        return self.root / "backbones" / name

    def examples_file(self, source: str) -> Path:
        return self.root / "examples" / f"{source}.pickle"

    def examples(self, source: str) -> list[PlainExample]:
        """Return a source's prepared examples."""
        path = self.examples_file(source)
        if not path.exists():
            raise SystemExit(f"{path} is missing. Run `python -m training.reader.preparation`.")
        return pickle.loads(path.read_bytes())

    @property
    def checkpoints(self) -> Path:
        return self.root / "checkpoints"

    def adapter(self, network: str) -> Path:
        """Return the file for a network's trained weights."""
        return self.root / f"{network}.npz"
