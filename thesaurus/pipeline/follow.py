"""Bringing a file up to date with a recipe.

The file notes which sources and settings each recipe gave it. Only those are ever taken away.
"""

from dataclasses import dataclass, field
from typing import Any

from thesaurus.errors import ThesaurusError
from thesaurus.pipeline.build import Added, Build
from thesaurus.pipeline.recipe import Recipe
from thesaurus.settings import REBUILD_SETTINGS, Settings


@dataclass(frozen=True)
class Built:
    added: list[Added]
    removed: list[str]
    changed: bool
    experiments: dict[str, Any] = field(default_factory=dict)


def follow(build: Build, recipe: Recipe) -> Built:
    notes = build.about("recipes", {})
    before = notes.get(recipe.path.name, {"sources": [], "settings": []})
    stored = build.stored_settings
    reverted = {key: getattr(Settings(), key) for key in before["settings"]}
    settings = stored.changed({**reverted, **recipe.settings})

    intakes = [build.read(recipe.spec(source, build.progress)) for source in recipe.sources]
    wanted = {intake.name: (intake.sha256, intake.background) for intake in intakes}
    if len(wanted) < len(intakes):
        raise ThesaurusError(f"{recipe.path}: two sources have the same name. Give each a name.")
    present = build.staying
    if not intakes and not present:
        raise ThesaurusError(f"{recipe.path} lists no sources. Add one under [[sources]].")
    for source in present:
        if wanted.get(source.name) == (source.sha256, source.background):
            continue
        if source.name in before["sources"]:
            build.leaving.append(source)
        elif source.name in wanted:
            raise ThesaurusError(
                f"{build.path} has a different source named '{source.name}', which "
                f"{recipe.path.name} did not add. Remove it, or rename the one in the recipe."
            )
        else:
            build.progress.notice(f"Keeping '{source.name}', which this recipe did not add.")

    added = [build.add(intake, settings, may_replace=False) for intake in intakes]
    changes = settings.differences(stored)
    note = {"sources": sorted(wanted), "settings": sorted(recipe.settings)}
    changed = bool(build.arriving or build.leaving or changes or build.about("unscored"))
    if changed or note != before:
        relearn = bool(present and REBUILD_SETTINGS & changes.keys())
        build.commit(settings, relearn=relearn, about={"recipes": notes | {recipe.path.name: note}})
    build.finish_removals()
    removed = [s.name for s in build.leaving if s.state == "ready" and s.name not in wanted]
    return Built([a for a in added if a.duplicate_of != a.name], removed, changed)
