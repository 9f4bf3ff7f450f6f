"""Races queries on a Polars frame against the command, and prints the table's rows as JSON.

usage: python.py ASSAY PARQUET_FILE TABLE NAME=SQL...
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import polars as pl
from polars.testing import assert_frame_equal

import assay

PAIRS = 5
RUNS = 3  # of which the last is timed, so that loading is left aside


def native_ms(command: list[str], folder: Path) -> float:
    timings = folder / "timings.json"
    subprocess.run([*command, f"--timings={timings}"], check=True, capture_output=True)
    return float(json.loads(timings.read_text())["query_ms"][-1])


def python_ms(session: assay.Session, sql: str) -> float:
    for _ in range(RUNS - 1):
        session.query(sql)
    start = time.perf_counter()
    session.query(sql)
    return 1000 * (time.perf_counter() - start)


def race(command: list[str], session: assay.Session, sql: str, folder: Path) -> list[str]:
    # With an output file the command keeps its result's rows, as Python does.
    answer = folder / "answer.parquet"
    timed = [*command, f"--repeat={RUNS}", f"--output={answer}", sql]
    pairs = [(native_ms(timed, folder), python_ms(session, sql)) for _ in range(PAIRS)]
    ours = pl.DataFrame(session.query(sql))
    theirs = pl.read_parquet(answer).cast(ours.schema)
    assert_frame_equal(ours, theirs, check_row_order=False, check_exact=True)
    times = [f"{median(side):.0f}" for side in zip(*pairs, strict=True)]
    return [*times, f"{median(python / native for native, python in pairs):.2f}"]


def main() -> None:
    binary, path, table, *queries = sys.argv[1:]
    command = [binary, "query", f"--table={table}={path}", "--dictionary=off"]
    session = assay.Session(dictionaries=False)
    session.add(table, pl.read_parquet(path))
    with tempfile.TemporaryDirectory() as folder:
        named = [query.split("=", 1) for query in queries]
        rows = [[name, *race(command, session, sql, Path(folder))] for name, sql in named]
    print(json.dumps(rows))


if __name__ == "__main__":
    main()
