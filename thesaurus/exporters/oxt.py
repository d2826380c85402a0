"""A LibreOffice extension, with a MyThes thesaurus for each language."""

import re
import shutil
from collections import defaultdict
from pathlib import Path
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from babel.localedata import locale_identifiers

from thesaurus.exporters import installed, mythes
from thesaurus.exporters.job import Job, digest

_MANIFEST = """\
<manifest:manifest xmlns:manifest="http://openoffice.org/2001/manifest">
  <manifest:file-entry manifest:full-path="dictionaries.xcu"
    manifest:media-type="application/vnd.sun.star.configuration-data"/>
</manifest:manifest>
"""
_DESCRIPTION = """\
<description xmlns="http://openoffice.org/extensions/description/2006"
    xmlns:xlink="http://www.w3.org/1999/xlink">
  <identifier value="{identifier}"/>
  <version value="1"/>
  <display-name><name lang="en">{title}</name></display-name>
  <extension-description><src xlink:href="README.txt" lang="en"/></extension-description>
</description>
"""
_DICTIONARIES = """\
<oor:component-data xmlns:oor="http://openoffice.org/2001/registry"
    xmlns:xs="http://www.w3.org/2001/XMLSchema"
    oor:package="org.openoffice.Office" oor:name="Linguistic">
  <node oor:name="ServiceManager"><node oor:name="Dictionaries">
{}  </node></node>
</oor:component-data>
"""
_DICTIONARY = """\
    <node oor:name="{identifier}.{lang}" oor:op="fuse">
      <prop oor:name="Locations" oor:type="oor:string-list">
        <value>%origin%/th_{lang}.dat %origin%/th_{lang}.idx</value>
      </prop>
      <prop oor:name="Format" oor:type="xs:string"><value>DICT_THES</value></prop>
      <prop oor:name="Locales" oor:type="oor:string-list"><value>{locales}</value></prop>
    </node>
"""


def write(job: Job, path: Path) -> None:
    others = installed.find(job)
    by_language = defaultdict(list)
    for meaning in mythes.meanings(job, others):
        by_language[meaning[1]].append(meaning)
    langs = sorted(by_language)
    # An extension replaces an installed one with the same identifier.
    identifier = f"thesaurus.{digest(job.title, job.pairs.langs)}"
    nodes = (_DICTIONARY.format(identifier=identifier, lang=k, locales=_locales(k)) for k in langs)
    merged = (f"Includes {other.name}, under its own licence." for _, other in others)
    texts = {
        "META-INF/manifest.xml": _MANIFEST,
        "description.xml": _DESCRIPTION.format(identifier=identifier, title=escape(job.title)),
        "dictionaries.xcu": _DICTIONARIES.format("".join(nodes)),
        "README.txt": "\n".join([job.title, job.licence, *job.credits(), *merged, ""]),
    }
    with ZipFile(path, "w") as archive:
        for name, text in texts.items():
            archive.writestr(_member(name), text)
        for lang in langs:
            data = path.with_name(f"th_{lang}.dat")
            mythes.write_files(by_language[lang], data)
            for part in data, data.with_suffix(".idx"):
                with part.open("rb") as stream, archive.open(_member(part.name), "w") as member:
                    shutil.copyfileobj(stream, member)


def _member(name: str) -> ZipInfo:
    """With no date, so that the same entries give the same bytes."""
    info = ZipInfo(name)
    info.compress_type, info.external_attr = ZIP_DEFLATED, 0o644 << 16
    return info


def _locales(lang: str) -> str:
    """The language alone and with each country that uses it: LibreOffice wants an exact match."""
    found = (
        re.fullmatch(rf"{lang}(?:_\w{{4}})?_([A-Z]{{2}})", name) for name in locale_identifiers()
    )
    return " ".join([lang, *sorted({f"{lang}-{match[1]}" for match in found if match})])
