"""Bringing a file up to date with a recipe.

The file notes which sources and settings each recipe gave it. A recipe takes away only those, and
only if no other recipe lists them too.
"""

import os
from dataclasses import dataclass, field
from typing import Any

from thesaurus.errors import ThesaurusError
from thesaurus.pipeline.build import Added, Build
from thesaurus.pipeline.enrich import enrich
from thesaurus.pipeline.read import Intake
from thesaurus.pipeline.recipe import Recipe
from thesaurus.settings import REBUILD_SETTINGS, Settings
from thesaurus.store import file

Note = dict[str, Any]  # the names of a recipe's "sources", and its "settings" with their values


@dataclass(frozen=True)
class Built:
    """What `build` did with a recipe."""

    added: list[Added]
    removed: list[str]
    changed: bool
    experiments: dict[str, Any] = field(default_factory=dict)


def follow(build: Build, recipe: Recipe) -> Built:
    """Add, replace and remove sources and change settings as the recipe says, and score once."""
    from thesaurus.pipeline.score import check_names, without_the_departed

    listed: list[tuple[Intake, bool]] = []
    for entry in recipe.sources:
        for intake in recipe.read(entry, build):
            if "name" not in entry:
                intake.avoid_names(earlier.source for earlier, _ in listed)
            listed.append((intake, entry.get("force", False)))
    wanted = {intake.source.name: intake.source for intake, _ in listed}
    if len(wanted) < len(listed):
        raise ThesaurusError(f"{recipe.path}: two sources have the same name. Give each a name.")
    present, stored = build.staying, build.stored_settings
    if not wanted and not present:
        raise ThesaurusError(f"{recipe.path} lists no sources. Add one under [[sources]].")

    notes = build.about("recipes", {})
    others = dict(notes)
    before = _take_note(others, build, recipe, set(wanted))
    shared = {name for note in others.values() for name in note["sources"]}
    for source in present:
        if draft := wanted.get(source.name):
            if (draft.sha256, draft.background) == (source.sha256, source.background):
                continue
            if source.name not in before["sources"]:
                raise ThesaurusError(
                    f"{build.path} has a different source named '{source.name}', which "
                    f"{recipe.path} did not add. Remove it, or rename the one in the recipe."
                )
        elif recipe.enrich and source.name in before.get("enriched", ()):
            continue
        if source.name in before["sources"] and (draft or source.name not in shared):
            build.leaving.append(source)
        elif not source.background:
            build.progress.notice(f"Keeping '{source.name}', which this recipe does not list.")

    ours = _still_set(before, stored)
    theirs = {key for note in others.values() for key in _still_set(note, stored)}
    defaults = {key: getattr(Settings(), key) for key in ours - theirs}
    settings = stored.changed(defaults | dict(recipe.settings))
    changes = settings.differences(stored)

    future = build.staying + [build.check(intake, False, force) for intake, force in listed]
    check_names(future, without_the_departed(settings, build.leaving, future))
    added = [build.add(intake, settings, may_replace=False) for intake, _ in listed]

    enriched = []
    if recipe.enrich:
        parts = enrich(build, *recipe.enrich)
        added += parts.added
        # A part that cannot be had today stays the recipe's own.
        enriched = [*parts.present, *(a.name for a in parts.added), *before.get("enriched", ())]

    owned = {*before["sources"], *shared, *(source.name for source in build.arriving)}
    note = {
        "relative": _relative(build, recipe),
        "sources": sorted({*(each.duplicate_of or each.name for each in added), *enriched} & owned),
        "enriched": sorted(set(enriched) & owned),
        "settings": {k: v for k, v in recipe.settings.items() if k in {*changes, *ours, *theirs}},
    }
    new_notes = others | {str(recipe.path.resolve()): note}
    changed = bool(build.arriving or build.leaving or changes or build.about("unscored"))
    if changed:
        relearn = bool(present and REBUILD_SETTINGS & changes.keys())
        build.commit(settings, relearn=relearn, about={"recipes": new_notes})
    elif new_notes != notes:
        with file.transaction(build.db):
            file.set_about(build.db, "recipes", new_notes)
    build.finish_removals()
    removed = [s.name for s in build.leaving if s.ready and s.name not in wanted]
    return Built([a for a in added if a.duplicate_of != a.name], removed, changed)


def _take_note(notes: dict[str, Note], build: Build, recipe: Recipe, listed: set[str]) -> Note:
    """Pop the recipe's note, found by its path or, if both have moved, its place from the file."""
    relative = _relative(build, recipe)
    for key in (
        str(recipe.path.resolve()),
        *(k for k in notes if notes[k].get("relative") == relative),
    ):
        if key in notes:
            return notes.pop(key)
    # Format 1 noted only the file's name, and sources added by hand too, so none of those may go.
    names = notes.pop(recipe.path.name, {}).get("sources", [])
    return {"sources": [name for name in names if name in listed], "settings": {}}


def _relative(build: Build, recipe: Recipe) -> str:
    try:
        return os.path.relpath(recipe.path.resolve(), build.path.resolve().parent)
    except ValueError:  # on another Windows drive
        return str(recipe.path.resolve())


def _still_set(note: Note, stored: Settings) -> set[str]:
    """The settings that a recipe gave, and that nobody has changed since."""
    given = note["settings"] if isinstance(note["settings"], dict) else {}  # format 1 had no values
    return (given.keys() & vars(stored).keys()) - Settings.stored(given).differences(stored).keys()
