"""An evaluation as one HTML page that needs no other file and no script."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape

from thesaurus.data.tables import Table
from thesaurus.evaluation.plots import plots
from thesaurus.evaluation.results import Evaluation
from thesaurus.evaluation.tables import figure_tables
from thesaurus.settings import setting_text

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #1c1c1c; background: #fff;
       max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.6rem; overflow-wrap: anywhere }
h2 { font-size: 1.15rem; margin: 2rem 0 .5rem }
.note { background: #fff6dd; border-left: 4px solid #d9a400; padding: .5rem .8rem }
.plots { display: grid; gap: 1.5rem;
         grid-template-columns: repeat(auto-fill, minmax(min(28rem, 100%), 1fr)) }
figure { margin: 0 }
figcaption { font-weight: 600 }
img { width: 100% }
.scroll { overflow-x: auto }
table { border-collapse: collapse }
th, td { padding: .25rem .7rem; text-align: left; vertical-align: top;
         border-bottom: 1px solid #e4e4e4 }
th { border-color: #888 }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
"""
_EXPLANATIONS = {
    "words": "P@k is the share of the first k answers that the gold lists; a missing answer is "
    "wrong. Recall and MRR (mean reciprocal rank) look at 30 answers. Coverage is the share of "
    "words with any answer. No gold lists every synonym, so precision is understated.",
    "collocations": "P, R and F are the precision, recall and F-measure of the accepted pairs. "
    "P@R64 is the best precision at a threshold that keeps recall at 64 or more.",
    "ratings": "rho is Spearman's rank correlation between scores and ratings, with unlisted "
    "pairs last. Coverage is the share of pairs that are listed.",
}


def page(evaluation: Evaluation) -> str:
    return "\n".join(_parts(evaluation))


def _parts(evaluation: Evaluation) -> Iterator[str]:
    title = escape(f"Evaluation on {evaluation.gold}")
    yield '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    yield f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>"
    yield f"<p>{_EXPLANATIONS[evaluation.kind]}</p>"
    yield from (f'<p class="note">{escape(note)}</p>' for note in evaluation.notes)
    yield '<div class="plots">'
    for caption, svg in plots(evaluation).items():
        yield (
            f'<figure><figcaption>{escape(caption)}</figcaption><img alt="{escape(caption)}" '
            f'src="data:image/svg+xml;base64,{b64encode(svg).decode()}"></figure>'
        )
    yield "</div>"
    yield from map(_table, [*figure_tables(evaluation), *_details(evaluation)])
    yield "</body>\n</html>\n"


def _details(evaluation: Evaluation) -> Iterator[Table]:
    results = evaluation.results
    for result in results:
        if rows := [[miss.asked, miss.given, miss.expected] for miss in result.misses]:
            yield Table(["asked", "given", "gold"], rows, f"Worst misses of {result.method}")
    header = ["setting", *(result.method for result in results)]
    rows = [[key, *(setting_text(r.settings[key]) for r in results)] for key in results[0].settings]
    yield Table(header, rows, "Settings")


def _table(table: Table) -> str:
    def row(tag: str, cells: Sequence[object]) -> str:
        starts = (
            f'{tag} class="number"' if name in table.figures else tag for name in table.columns
        )
        marked = (
            f"<{start}>{escape(str(c))}</{tag}>" for start, c in zip(starts, cells, strict=True)
        )
        return f"<tr>{''.join(marked)}</tr>\n"

    return (
        f'<h2>{escape(table.title)}</h2>\n<div class="scroll"><table>\n'
        f"<thead>{row('th', table.columns)}</thead>\n"
        f"<tbody>{''.join(row('td', cells) for cells in table.rows)}</tbody></table></div>"
    )
