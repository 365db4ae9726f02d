"""An audit as one HTML file that needs nothing else."""

from collections.abc import Mapping, Sequence

import numpy as np

from semsim.comparison import Comparison
from semsim.evaluation import summary
from semsim.evaluation.audit import Audit
from semsim.evaluation.rows import Filter, Mark, select
from semsim.evaluation.systems import System
from semsim.models import Model
from semsim.render.html import listing_table, table
from semsim.render.picture import draw_passages
from semsim.render.scene import Scene
from semsim.render.svg import escape

_ROWS_SHOWN, _LONGEST_DRAWN = 15, 400
_STYLE = """
    body { font: 16px/1.45 system-ui, sans-serif; color: #1b2029; background: #fff;
           max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
    h2 { margin-top: 2.2rem; font-size: 1.25rem; } a { color: #1f66c2; }
    table { border-collapse: collapse; width: 100%; font-size: .93rem; }
    th, td { padding: .3rem .6rem; text-align: left; vertical-align: top;
             border-bottom: 1px solid #d8dce3; }
    td { white-space: pre-wrap; overflow-wrap: break-word; max-width: 26rem; }
    .warning { border-left: 4px solid #d9730d; background: #fdf1e4; padding: .4rem .8rem; }
    .picture { overflow-x: auto; } small { color: #555e6d; overflow-wrap: anywhere; }
    .words { display: grid; grid-template-columns: repeat(auto-fit, minmax(18rem, 1fr));
             gap: 0 2rem; }
"""


def report(audit: Audit, model: Model, marks: Mapping[int, Mark]) -> str:
    found = audit.findings
    links = (f'<li><a href="#finding-{k}">{escape(f.text)}</a></li>' for k, f in enumerate(found))
    sections = [
        (
            listing.head[0] == "Word",
            f"<section><h2>{escape(listing.title)}</h2>{listing_table(listing)}</section>",
        )
        for listing in summary.all_listings(audit)
    ]
    parts = [
        f"<h1>Error analysis of {escape(audit.table.name)}</h1><p>{len(audit.records):,} rows</p>",
        *(f'<p class="warning">{escape(warning)}</p>' for warning in audit.warnings),
        f"<h2>What stands out</h2><ul>{''.join(links)}</ul>",
        *(html for is_words, html in sections if not is_words),
        f'<div class="words">{"".join(html for is_words, html in sections if is_words)}</div>',
    ]
    for k, finding in enumerate(found):
        system = audit.systems[finding.system]
        rows = select(audit, system, Filter(within=[finding.rows]))
        parts += [
            f'<h2 id="finding-{k}">{escape(finding.text)}</h2>',
            _rows(audit, system, rows, marks),
        ]
        parts.append(_picture(audit, system, rows, model))
    first = audit.audited[0]
    for system in audit.audited:
        worst = _rows(audit, system, select(audit, system, Filter()), marks)
        parts.append(f"<h2>The worst rows of {escape(system.name)}</h2>{worst}")
    if marks:
        parts.append(f"<h2>Marked rows</h2>{_rows(audit, first, sorted(marks), marks, len(marks))}")
    if len(unscored := np.flatnonzero(audit.pairs[first.pair]["note"] != "")):
        parts.append(f"<h2>Rows without a score</h2>{_rows(audit, first, unscored, marks)}")
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
        f"<title>{escape(audit.table.name)}: semsim</title><style>{_STYLE}</style>"
        f"{''.join(parts)}<p><small>{escape(audit.signature)}</small></p></html>"
    )


def _rows(
    audit: Audit,
    system: System,
    rows: Sequence[int] | np.ndarray,
    marks: Mapping[int, Mark],
    most: int = _ROWS_SHOWN,
) -> str:
    plan, pairs = audit.plan, audit.pairs[system.pair]
    columns = [plan.a, plan.compared[system.pair], *filter(None, [plan.gold])]
    lines = []
    for row in rows[:most]:
        value, mark = system.values[row], marks.get(row, Mark())
        shown = value if isinstance(value, str) else f"{value:.2f}".replace("nan", "")
        noted = [*mark.tags, mark.note, mark.gold and f"gold corrected to {mark.gold}"]
        remarks = "; ".join(filter(None, [*pairs["kinds"][row], pairs["note"][row]]))
        cells = [
            row + 1,
            *audit.cells.loc[row, columns],
            shown,
            remarks,
            "; ".join(filter(None, noted)),
        ]
        lines.append([escape(str(cell)) for cell in cells])
    head = ["Row", *columns, system.name if plan.gold else "Score", "Differences", "Marks"]
    more = f"<p><small>The first {most} of {len(rows):,}.</small></p>" * (len(rows) > most)
    return table(list(map(escape, head)), lines) + more


def _picture(audit: Audit, system: System, rows: np.ndarray, model: Model) -> str:
    if not len(rows) or audit.pairs[system.pair]["note"][rows[0]]:
        return ""
    a, b = audit.cells.loc[rows[0], [audit.plan.a, audit.plan.compared[system.pair]]]
    if max(len(a), len(b)) > _LONGEST_DRAWN:
        return ""
    comparison = Comparison.of(a, b, model)
    said = escape("; ".join(difference.text for difference in comparison.differences))
    drawn = draw_passages(Scene.of(comparison), comparison.pair.passages)
    return f'<p>Row {rows[0] + 1}. {said}</p><div class="picture">{drawn}</div>'
