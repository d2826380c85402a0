"""The analysers of docs/search.md, as the filters that Lucene.java takes."""

import json
import re
from pathlib import Path

from lxml import etree

PAGE = (Path(__file__).parents[1] / "docs" / "search.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGE)


def solr_chains():
    field = etree.fromstring(blocks("xml")[0])
    assert set(field.xpath("*/tokenizer/@name")) == {"standard"}
    return [
        " ".join(
            ",".join([step.attrib.pop("name"), *map("=".join, step.items())])
            for step in field.xpath(f"analyzer[@type = '{kind}']/filter")
        )
        for kind in ("index", "query")
    ]


def elasticsearch_chains():
    analysis = json.loads(blocks("json")[0])["settings"]["analysis"]

    def in_lucene(name):
        match (analysis["filter"] | analysis["char_filter"]).get(name, name):
            case "lowercase":
                return "lowercase"
            case {"type": "pattern_replace", "pattern": pattern}:
                return f"replace:{pattern}"
            case {"type": "snowball", "language": language}:
                return f"snowballPorter,language={language}"
            case {"type": "synonym_graph", "synonyms_path": "synonyms.txt"}:
                return "synonymsThroughChain"
            case {"type": "stop", "stopwords": "_english_"}:
                return "stop"
            case {"filter": [inner], "script": {"source": "token.type != 'SYNONYM'"}}:
                return f"unlessSynonym:{in_lucene(inner)}"

    analyzers = [analysis["analyzer"][name] for name in ("documents", "expanded")]
    assert {analyzer["tokenizer"] for analyzer in analyzers} == {"standard"}
    return [
        " ".join(map(in_lucene, analyzer.get("char_filter", []) + analyzer["filter"]))
        for analyzer in analyzers
    ]
