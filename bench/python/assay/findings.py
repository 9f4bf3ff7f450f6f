"""What the lab found. In a notebook, each of these draws itself."""

import json
from html import escape
from typing import Any, Literal

from .errors import WrongAnswerError


class Findings:
    def __init__(self, documents: dict[str, str]) -> None:
        self._documents = documents
        self.json: dict[str, Any] = json.loads(documents["json"])
        """With every sample. Saved as a file, `assay experiment` runs it again."""
        self.latex = documents["latex"]
        self.remarks: list[str] = self.json["remarks"]

    def __repr__(self) -> str:
        return self._documents["text"].rstrip()


class Verdict(Findings):
    """B's time over A's. The bounds of its 95% interval are None until there are pairs enough."""

    def __init__(self, documents: dict[str, str]) -> None:
        super().__init__(documents)
        self.sentence: str = self.json["sentence"]
        if not self.json["same_answer"]:
            raise WrongAnswerError(self.sentence)
        self.ratio: float = self.json["ratio"]
        self.low: float | None = self.json["low"]
        self.high: float | None = self.json["high"]
        self.verdict: Literal["faster", "slower", "equivalent", "inconclusive"] = self.json[
            "verdict"
        ]
        self.a_ms: list[float] = self.json["samples"]["a"]["wall_ms"]
        self.b_ms: list[float] = self.json["samples"]["b"]["wall_ms"]

    def _repr_html_(self) -> str:
        sides = f"A: {self.json['a']['label']}. B: {self.json['b']['label']}."
        texts = [escape(text) for text in (sides, *self.remarks)]
        return f"<p><b>{escape(self.sentence)}</b></p>{self._svg()}<p>{'<br>'.join(texts)}</p>"

    def _svg(self) -> str:
        """Each pair's ratio as a dot, over the interval. Far outliers lie at the edge."""
        ratios = [b / a for a, b in zip(self.a_ms, self.b_ms, strict=True) if a > 0]
        low, high = self.low or self.ratio, self.high or self.ratio
        margin = max(high - low, 0.1)
        least, greatest = max(0, min(1, low) - margin), max(1, high) + margin

        def x(ratio: float) -> float:
            return 20 + 440 * (min(max(ratio, least), greatest) - least) / (greatest - least)

        marks = [
            f'<rect x="{x(low)}" width="{x(high) - x(low) + 1}" height="60" fill="#56b4e980"/>'
        ]
        for pair, ratio in enumerate(ratios[:500]):
            y = 5 + 50 * (pair * 0.618 % 1)
            marks.append(f'<circle cx="{x(ratio):.1f}" cy="{y:.1f}" r="2" opacity="0.5"/>')
        marks.append(f'<path d="M{x(1)} 0v60" stroke="currentColor" stroke-dasharray="4 3"/>')
        marks += [f'<text x="{x(tick)}" y="76">{tick:.2f}</text>' for tick in (least, 1, greatest)]
        marks.append("""<text x="240" y="94">B's time over A's, in each pair</text>""")
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" width="480" height="100" fill="currentColor" '
            f'font-size="12" text-anchor="middle">{"".join(marks)}</svg>'
        )


class Sweep(Findings):
    """Every variant's cost at each value of a setting."""

    def __init__(self, documents: dict[str, str]) -> None:
        super().__init__(documents)
        if not self.json["same_answer"]:
            raise WrongAnswerError("\n".join(self.json["faults"]))
        self.unit: str = self.json["unit"]
        self.svg = documents["svg"]
        self.cells: list[dict[str, Any]] = [
            {**point["at"], "variant": cell["variant"], **cell["cost"], "ratio": cell["ratio"]}
            for point in self.json["points"]
            for cell in point["cells"]
            if "cost" in cell
        ]
        """A row for a data frame: the setting, the variant, its median cost with `low` and `high`,
        and its `ratio` to the baseline."""

    def _repr_svg_(self) -> str:
        return self.svg
