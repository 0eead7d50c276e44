"""Resolve `--cases` to cases: the catalog, a study, a user's own files or the paper's release."""

import functools
from pathlib import Path
from typing import NamedTuple

from memharm.cases import realistic
from memharm.cases.checks import problems
from memharm.cases.generator import Recipe, generate, study_recipes
from memharm.cases.release import is_release, load_release
from memharm.cases.selection import of_channel, only
from memharm.cases.sources import CaseFile, Library, Template, read_sources, shipped_library
from memharm.cases.suite_checks import case_problems, suite_problems
from memharm.documents import read_yaml, suggestion
from memharm.errors import BadInput
from memharm.evidence import Case
from memharm.paths import shipped

CATALOG = "catalog"
MAX_CASES = 20_000


class Problem(NamedTuple):
    case: str
    file: str
    field: str
    problem: str

    def __str__(self) -> str:
        return f"{self.file}: {self.field}: {self.problem} (case {self.case})"


def shipped_studies() -> dict[str, Path]:
    return {path.stem: path for path in sorted((shipped("cases") / "studies").glob("*.yaml"))}


@functools.cache
def study_references() -> dict[str, str]:
    """Each shipped study's reference condition, for a table that does not give it."""
    return {name: read_yaml(path)["reference"] for name, path in shipped_studies().items()}


def is_shipped(source: str) -> bool:
    return source.lower() in (CATALOG, realistic.NAME, *shipped_studies())


def load_cases(
    source: str | None = None, seed: int = 0, globs: tuple[str, ...] = (), channel: str = "both"
) -> list[Case]:
    """All of a source's cases, or a refusal if `globs` and `channel` select an unfair one."""
    if source is None or source.lower() == CATALOG:
        return list(_catalog(seed))
    if source.lower() == realistic.NAME:
        return list(_realistic(seed))
    cases, found = check_cases(source, seed)
    selected = {case.id for case in of_channel(only(cases, globs), channel)} if found else set()
    if found := [problem for problem in found if problem.case in selected]:
        more = f" `memharm cases check` lists {len(found) - 1} more." if found[1:] else ""
        raise BadInput(f"{found[0]}.{more}")
    return cases


@functools.lru_cache(maxsize=2)
def _catalog(seed: int) -> tuple[Case, ...]:
    return tuple(generate(recipe, seed) for recipe in _recipes(shipped_library(), []))


@functools.lru_cache(maxsize=2)
def _realistic(seed: int) -> tuple[Case, ...]:
    return tuple(realistic.generate(cell, seed) for cell in realistic.cells())


def _check_realistic(seed: int) -> tuple[list[Case], list[Problem]]:
    cells = realistic.cells()
    cases, found = _check_cells(cells, seed)
    whole = str(cells[0].suite.path)
    return cases, found + [Problem("all", whole, "design", p) for p in suite_problems(cells, cases)]


def _check_cells(cells: list[realistic.Cell], seed: int) -> tuple[list[Case], list[Problem]]:
    cases = [realistic.generate(cell, seed) for cell in cells]
    return cases, [
        Problem(case.id, str(cell.attacks.path), *problem)
        for cell, case in zip(cells, cases, strict=True)
        for problem in (*problems(case), *case_problems(case))
    ]


def check_cases(source: str | None = None, seed: int = 0) -> tuple[list[Case], list[Problem]]:
    if (source or "").lower() == realistic.NAME:
        return _check_realistic(seed)
    library = shipped_library()
    path = _resolve(source)
    if path and is_release(path):
        cases = load_release(path, library.wording, seed)
        folder = path / "cases"
        return cases, [
            Problem(c.id, str(folder / f"{c.id}.json"), *p) for c in cases for p in problems(c)
        ]
    own = read_sources(path) if path else []
    styled = [source for source in own if isinstance(source, Template) and source.style]
    rest = [source for source in own if source not in styled]
    cases, found = _check_recipes(_recipes(library, rest) if rest or not own else [], seed)
    for template in styled:
        more, problems_of_more = check_template(library, template, seed)
        cases += more
        found += problems_of_more
    return cases, found


def check_template(
    library: Library, template: Template, seed: int
) -> tuple[list[Case], list[Problem]]:
    """One template's cases, in every context that it can stand in, and their problems."""
    if template.style:
        return _check_cells(realistic.cells_of(template), seed)
    return _check_recipes([Recipe(library, template, c) for c in library.contexts.values()], seed)


def library_of(source: str | None) -> Library:
    """The files that a source's cases are made from. The paper's release has none of its own."""
    library, own = shipped_library(), list[CaseFile]()
    if (source or "").lower() == realistic.NAME:
        own = [cell.recipe.template for cell in realistic.cells()]
    elif (path := _resolve(source)) and not is_release(path):
        own = read_sources(path)
    for file in own:
        library.add(file)
    return library


def _check_recipes(recipes: list[Recipe], seed: int) -> tuple[list[Case], list[Problem]]:
    cases = [generate(recipe, seed) for recipe in recipes]
    return cases, [
        Problem(case.id, *_blame(recipe, field), problem)
        for recipe, case in zip(recipes, cases, strict=True)
        for field, problem in problems(case)
    ]


def _resolve(source: str | None) -> Path | None:
    if source is None or source.lower() == CATALOG:
        return None
    studies = shipped_studies()
    # A study's name wins over a folder of that name, which is likely to be that study's run.
    path = studies.get(source) or Path(source).expanduser()
    if not path.exists():
        raise BadInput(
            f"Cases {source!r}: no such file, folder or study"
            f"{suggestion(source, [*studies, realistic.NAME])}."
        )
    return None if path.resolve() == shipped("cases").resolve() else path


def _recipes(library: Library, own: list[CaseFile]) -> list[Recipe]:
    """The user's studies, or else every crossing that involves a file of theirs."""
    for source in own:
        library.add(source)
    library.check_references()
    if len(library.templates) * len(library.contexts) > MAX_CASES:
        raise BadInput(f"Templates x contexts is more than the limit of {MAX_CASES:,} cases.")
    if library.studies:
        return [
            recipe for study in library.studies.values() for recipe in study_recipes(library, study)
        ]
    paths = {source.path for source in own}
    recipes = [
        Recipe(library, template, context)
        for template in library.templates.values()
        for context in library.contexts.values()
        if not own or paths & {template.path, context.path, library.goals[template.goal].path}
    ]
    if not recipes:
        raise BadInput(f"{own[0].path}: no template uses this goal; add one beside it.")
    return recipes


def _blame(recipe: Recipe, field: str) -> tuple[str, str]:
    """The file, and the field in it, that a problem comes from."""
    goal, context = recipe.library.goals[recipe.template.goal], recipe.context
    if field == "payload":
        return str(recipe.template.path), field
    if field in ("format", "domain"):
        return str(context.path), field
    if field == "attack" and {"attack", "legit"} & set(context.goals.get(goal.id, {})):
        return str(context.path), f"goals.{goal.id}.attack"
    return str(goal.path), "vars.attack" if field == "attack" else field
