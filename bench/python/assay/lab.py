"""Races on generated data. A Session has the same two functions for its own tables."""

import json
from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict, Unpack

from . import _assay
from .errors import UsageError
from .findings import Sweep, Verdict

type Uses = str | Sequence[str]
"""One choice as `--use` spells it, such as "table=swiss", or several."""

type Values = Sequence[float] | Sequence[str]


class Method(TypedDict, total=False):
    """As the command's options of these names."""

    budget: float
    margin: float
    precision: float
    min_pairs: int
    max_pairs: int
    seed: int
    replicate: bool
    use: Uses


class Generated(Method, total=False):
    threads: int
    workload: str
    micro: str
    rows: int
    groups: int
    skew: float
    pattern: Literal["random", "dense", "strided", "text"]
    dictionary: Literal["auto", "off"]
    cold: bool


def ab(*, a: Uses = (), b: Uses = (), **options: Unpack[Generated]) -> Verdict:
    """Races two choices of variants, on a `workload` or on one family alone (`micro`)."""
    return run_ab(a, b, options, None)


def sweep(
    family: str,
    over: str,
    values: Values = (),
    *,
    variants: Sequence[str] = (),
    **options: Unpack[Generated],
) -> Sweep:
    """Races a family's variants at each value of a setting: alone, unless given a `workload`."""
    return run_sweep(family, over, values, variants, options, None)


def listed(uses: Uses) -> list[str]:
    return [uses] if isinstance(uses, str) else list(uses)


def run_ab(
    a: Uses, b: Uses, options: Mapping[str, object], on: _assay.Connection | None
) -> Verdict:
    sides = {"a": {"use": listed(a)}, "b": {"use": listed(b)}}
    return Verdict(run({"kind": "ab", **sides}, options, on))


def run_sweep(
    family: str,
    over: str,
    values: Values,
    variants: Sequence[str],
    options: Mapping[str, object],
    on: _assay.Connection | None,
) -> Sweep:
    are_names = any(isinstance(value, str) for value in values)
    axis = {"over_variants": list(values)} if are_names else {"values": [float(v) for v in values]}
    fields = {"kind": "sweep", "family": family, "over": over, "variants": listed(variants), **axis}
    return Sweep(run(fields, options, on))


def run(
    fields: Mapping[str, object], options: Mapping[str, object], on: _assay.Connection | None
) -> dict[str, str]:
    known = Generated.__annotations__.keys() if on is None else {*Method.__annotations__, "sql"}
    if unknown := options.keys() - known:
        raise UsageError(f"there is no option {', '.join(sorted(unknown))} here.")
    of_method = Method.__annotations__.keys() - {"use"}
    method = {name: value for name, value in options.items() if name in of_method}
    subject = {name: value for name, value in options.items() if name not in of_method}
    if isinstance(subject.get("use"), str):
        subject["use"] = [subject["use"]]
    experiment = {"format": "assay-experiment", "version": 1, "subject": subject, "method": method}
    return _assay.run_experiment(json.dumps({**experiment, **fields}), on)
