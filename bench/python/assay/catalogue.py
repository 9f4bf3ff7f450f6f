import json
import os
from typing import Any

from . import _assay
from .errors import UsageError


def kernels(family: str | None = None) -> list[dict[str, Any]]:
    """Every variant, or those of one family, as `assay kernels --json` lists them."""
    variants = [one for one in json.loads(_assay.catalogue()) if family in (None, one["family"])]
    if not variants:
        raise UsageError(f'there is no family "{family}". kernels() lists them all.')
    return variants


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Adds the variant in FAMILY/NAME.cpp, or those of a shared library, to this process."""
    _assay.load_plugin(os.fspath(path), os.path.dirname(_assay.__file__))
