"""`thesaurus export`."""

import shutil
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import gettempdir
from typing import Any

import click

from thesaurus import exporters, outputs
from thesaurus.errors import ThesaurusError
from thesaurus.exporters import formats
from thesaurus.store.export.selection import KINDS

_STRICT = ", ".join(format.name for format in formats.FORMATS.values() if format.strict)


@click.command("export")
@click.argument("db", type=click.Path(path_type=Path))
@click.argument("out", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--format",
    type=click.Choice(list(formats.FORMATS), case_sensitive=False),
    help="Needed unless the suffix of OUT tells it.",
)
@click.option("--lang", multiple=True, metavar="L", help="Only these languages, as in de,en.")
@click.option("--pos", multiple=True, metavar="P", help="Only these of NOUN, VERB, ADJ and ADV.")
@click.option("--kind", type=click.Choice(KINDS), help="Only words, or only collocations.")
@click.option(
    "--min-score",
    type=float,
    metavar="S",
    help=f"The least score of a pair. For {_STRICT} the default is {formats.STRICT_WORD_SCORE} "
    f"for words and {formats.STRICT_COLLOCATION_SCORE} for collocations; otherwise 0.",
)
@click.option(
    "--min-collocation-score", type=float, metavar="S", help="The same for collocations alone."
)
@click.option("--min-frequency", default=0, metavar="N", help="How often both terms must occur.")
@click.option("--top", type=int, metavar="N", help="The most synonyms for a term.")
@click.option("--source", metavar="NAME", help="Only what this source of yours holds.")
@click.option("--accepted-only", is_flag=True, help="Only the pairs that you accepted.")
@click.option("--background", is_flag=True, help="Also words that only background knowledge has.")
@click.option("--title", help="The title that the export carries.")
@click.option("--licence", "--license", help="The licence that it carries, as a name or a URL.")
@click.option(
    "--base-uri",
    default=exporters.DEFAULT_BASE_URI,
    metavar="URI",
    help="skos: what the URIs start with.",
)
@click.option(
    "--examples",
    default=0,
    metavar="N",
    help="sqlite: keep up to N sentences for each word. tbx, xlsx: give 1 for an example.",
)
@click.option(
    "--merge",
    multiple=True,
    metavar="installed|FILE.dat",
    help="oxt, mythes: add LibreOffice's installed thesaurus, or this one.",
)
@click.option(
    "--weights", is_flag=True, help="solr: weighted rules, learned from your documents for search."
)
@click.option("--force", is_flag=True, help="Replace OUT even if it is not an unchanged export.")
def command(db: Path, out: Path, **options: Any) -> None:
    """Write the thesaurus for another tool.

    OUT ends in .sqlite or .db (a slim file to ship), .tsv, .jsonl, .ttl, .rdf or .jsonld (SKOS),
    .oxt (a LibreOffice extension), .dat (MyThes), .tbx or .xlsx (a glossary), or .xml (WN-LMF).
    For Solr, Elasticsearch and OpenSearch give --format solr. An OUT of - is standard output.

    Rejected pairs are never written. Accepted ones pass --min-score, --min-frequency and --top.
    """
    done = _print(db, options) if str(out) == "-" else exporters.export(db, out, **options)
    click.echo(done, err=True)


def _print(db: Path, options: dict[str, Any]) -> exporters.Exported:
    if formats.choose(options["format"], Path("-")).index_suffix:
        raise ThesaurusError(f"{options['format']} is two files, so name one in place of -.")
    with outputs.scratch_folder(Path(gettempdir(), "export")) as folder:
        done = exporters.export(db, folder / "export", **options)
        with done.files[0].open("rb") as stream:
            shutil.copyfileobj(stream, sys.stdout.buffer)
    return replace(done, files=(Path("standard output"),))
