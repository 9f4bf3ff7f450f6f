import json
from html import escape

from . import _assay

SHOWN_ROWS = 20


class Result:
    """A query's rows, which outlive its session. Any library that takes an Arrow stream takes them,
    as in `polars.DataFrame(result)` or `pyarrow.table(result)`."""

    def __init__(self, answer: _assay.Answer) -> None:
        report = json.loads(answer.report())
        self._answer = answer
        self._rows: int = report["rows"]
        self.columns: list[str] = [name for name, _ in report["columns"]]
        self.types: list[str] = [type_ for _, type_ in report["columns"]]
        self.load_ms: float = report["load_ms"]
        self.query_ms: float = report["query_ms"]
        self.peak_bytes: int = report["peak_bytes"]
        self.variants: dict[str, str] = report["variants"]
        self.notes: list[str] = report["notes"]

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._answer.stream()

    def __len__(self) -> int:
        return self._rows

    def __repr__(self) -> str:
        lines = [self.columns, *self._first_rows()]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        padded = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
        return "\n".join([*padded, self._caption()])

    def _repr_html_(self) -> str:
        def row(tag: str, cells: list[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        body = "".join(row("td", cells) for cells in self._first_rows())
        return f"<table>{row('th', self.columns)}{body}</table><p>{self._caption()}</p>"

    def _first_rows(self) -> list[list[str]]:
        def text(row: int, column: int) -> str:
            cell = self._answer.cell(row, column)
            return "NULL" if cell is None else cell

        columns = range(len(self.columns))
        return [[text(row, i) for i in columns] for row in range(min(self._rows, SHOWN_ROWS))]

    def _caption(self) -> str:
        return f"{self._rows:,} row{'' if self._rows == 1 else 's'} in {self.query_ms:.1f} ms"
