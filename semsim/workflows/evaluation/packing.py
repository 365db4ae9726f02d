"""Serializes statistics as a zip file of JSON, arrays and frames. Reading runs no code."""

import io
import json
import zipfile
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import feather

from semsim.workflows.evaluation.agreement import Agreement
from semsim.workflows.evaluation.records import as_frame
from semsim.workflows.evaluation.significance import PairedTest
from semsim.workflows.evaluation.slices import Slice
from semsim.workflows.metrics import Estimate, Measurement
from semsim.workflows.tables.judgements import Gold

_TYPES = {
    kind.__name__: kind for kind in (Agreement, PairedTest, Estimate, Gold, Measurement, Slice)
}


def pack(value: object) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("content.json", json.dumps(_tagged(value, archive)))
    return packed.getvalue()


def _tagged(value: Any, archive: zipfile.ZipFile) -> Any:
    """Return the value for JSON, in which each object has one key that names its type.

    Arrays and frames are written to the archive, and stand as the names of their files.
    """
    if isinstance(value, np.ndarray | pd.DataFrame):
        part = io.BytesIO()
        if isinstance(value, np.ndarray):
            kind = "array"
            np.save(part, value, allow_pickle=False)
        else:
            kind = "frame"
            feather.write_feather(value, part, compression="lz4")
        name = str(len(archive.filelist))
        archive.writestr(name, part.getvalue())
        return {kind: name}
    if isinstance(value, dict):
        return {"dict": [[key, _tagged(child, archive)] for key, child in value.items()]}
    if not isinstance(value, list | tuple):
        return value
    children = [_tagged(child, archive) for child in value]
    kind = type(value).__name__
    return {kind: children} if kind in _TYPES else children


def unpack(packed: bytes) -> Any:
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:

        def restored(tagged: dict[str, Any]) -> Any:
            ((kind, content),) = tagged.items()
            if kind == "array":
                return np.load(io.BytesIO(archive.read(content)), allow_pickle=False)
            if kind == "frame":
                return as_frame(feather.read_table(pa.BufferReader(archive.read(content))))
            return dict(content) if kind == "dict" else _TYPES[kind](*content)

        return json.loads(archive.read("content.json"), object_hook=restored)
