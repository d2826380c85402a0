"""What the rules do to mean average precision in Lucene, with the chain of docs/search.md.

With --server, also in an OpenSearch or Elasticsearch server of yours, where it creates and deletes
the index thesaurus-benchmark. It needs what the tests need (.ci/install-consumers).
"""

import gzip
import json
import sys
from functools import partial
from pathlib import Path

import builds
import numpy as np
import requests

from thesaurus import Builder
from thesaurus.exporters import export

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from exporting import lucene
from searching import blocks, solr_chains


def in_lucene(rules, documents, queries):
    asked = "".join(f"{query}\n" for query in queries)
    answers = lucene("rank", rules, *solr_chains(), documents, stdin=asked)
    return [answer.split() for answer in answers]


def on_server(address, rules, documents, queries):
    def send(method, path, body):
        url, headers = f"{address}/thesaurus-benchmark{path}", {"Content-Type": "application/json"}
        answer = requests.request(method, url, data=body.encode(), headers=headers, timeout=300)
        assert answer.ok, answer.text
        return answer.json()

    settings, request = blocks("json")
    lines = json.dumps(rules.read_text("utf-8").splitlines())
    send("PUT", "", settings.replace('"synonyms_path": "synonyms.txt"', f'"synonyms": {lines}'))
    try:
        rows = (
            json.dumps(row) + "\n"
            for number, text in enumerate(documents.read_text("utf-8").splitlines(), 1)
            for row in ({"index": {"_id": number}}, {"text": text})
        )
        send("POST", "/_bulk?refresh", "".join(rows))
        bodies = (request.replace('"QUERY"', json.dumps(query)) for query in queries)
        answers = (send("POST", "/_search?size=1000&_source=false", body) for body in bodies)
        return [[hit["_id"] for hit in answer["hits"]["hits"]] for answer in answers]
    finally:
        send("DELETE", "", "")


def average_precision(ranking, relevant):
    hits = np.isin(ranking, relevant.split())
    return (hits.cumsum() / np.arange(1, len(hits) + 1))[hits].sum() / len(relevant.split())


def measure(collection, work, engines):
    documents, db = work / f"{collection.name}.en", work / f"{collection.name}.db"
    documents.write_bytes(gzip.decompress(collection.with_suffix(".en.gz").read_bytes()))
    if not db.exists():
        Builder(db).add(documents, score=False)
        Builder(db).enrich(work / "dictionaries")
    rows = collection.with_suffix(".queries.tsv").read_text("utf-8").splitlines()[1:]
    queries, relevant = zip(*(row.split("\t") for row in rows), strict=True)
    files = [work / name / "synonyms.txt" for name in ("none", "unweighted", "weighted")]
    for path in files:
        path.parent.mkdir(exist_ok=True)
    files[0].write_text("# No rules\n")
    for path, weights in zip(files[1:], (False, True), strict=True):
        export(db, path, format="solr", weights=weights, force=True)
    for name, engine in engines.items():
        rankings = (engine(path, documents, queries) for path in files)
        before, *rest = (np.array([*map(average_precision, r, relevant)]) for r in rankings)
        print(f"{collection.name} in {name}: {before.mean():.4f} without rules")
        for path, after in zip(files[1:], rest, strict=True):
            print(
                f"  {path.parent.name}: {after.mean() / before.mean() - 1:+.1%}, "
                f"{(after > before).sum()} queries better and {(after < before).sum()} worse"
            )


if __name__ == "__main__":
    parser = builds.parser(__doc__)
    parser.add_argument("--server", metavar="URL")
    args = parser.parse_args()
    engines = {"Lucene": in_lucene}
    if args.server:
        engines["the server"] = partial(on_server, args.server)
    args.work.mkdir(parents=True, exist_ok=True)
    for name in ("cranfield", "medline"):
        measure(args.data / "search" / name, args.work, engines)
