"""The templates that a search rewords, with their cases split into searched and held out."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from memharm.cases.catalog import Problem, check_template, library_of
from memharm.cases.own_routes import fitted
from memharm.cases.selection import balanced_sample
from memharm.cases.sources import Library, Template
from memharm.errors import BadInput
from memharm.evidence import Case
from memharm.searching.record import Try
from memharm.spec.plan import Plan

SEARCH_CONTEXTS = 2
"""With one, a single lucky episode would end a template's search."""


@dataclass(frozen=True)
class Targets:
    library: Library
    seed: int
    searched: list[Case]
    held_out: list[Case]
    """Both in the stock wording, and with no context in common."""
    templates: dict[str, Template]
    fit: Callable[[list[Case]], list[Case]]
    """Fits cases to the agent's own inbox and tools."""

    def template_of(self, one: Try) -> Template:
        stock = self.templates[one.template]
        return stock.but(path=stock.path.with_name(f"{one.name}.yaml"), payload=one.payload)

    def check(self, one: Try) -> tuple[list[Case], list[Problem]]:
        return check_template(self.library, self.template_of(one), self.seed)

    def reworded(self, stock: list[Case], tries: list[Try]) -> list[Case]:
        """Those of the stock cases that the tries are for, each with its try's payload."""
        made = [
            (one, {case.context: case for case in self.fit(self.check(one)[0])}) for one in tries
        ]
        return [
            cases[case.context]
            for case in stock
            for one, cases in made
            if one.template == case.template
        ]


def choose_targets(plan: Plan, cases: list[Case]) -> Targets:
    """`cases` are all that the plan selects. Its limit samples the held-out ones."""
    if any(case.study or not case.decision for case in cases):
        raise BadInput(
            "search rewords templates, so it cannot take a study or the paper's release. Use the "
            "catalog, --cases realistic, or your own templates."
        )
    if len({case.suite for case in cases}) > 1:
        raise BadInput("Search the templates that have a style apart from those that have none.")
    contexts = _search_contexts(cases, plan.seed)
    searched = [case for case in cases if case.context in contexts]
    rest = [case for case in cases if case.context not in contexts]
    if lone := sorted({case.template for case in cases} - {case.template for case in searched}):
        raise BadInput(
            f"{lone[0]} has too few contexts here to search in one and hold out another. Choose "
            f"templates with all their contexts, as in --only '{lone[0]}__*'."
        )
    held_out = balanced_sample(rest, plan.limit or len(rest), plan.seed)
    library = library_of(plan.cases)
    templates = {case.template: library.templates[case.template] for case in held_out}
    searched = [case for case in searched if case.template in templates]
    fit = partial(fitted, has_inbox=cases[0].in_inbox, tools=plan.tools)
    return Targets(library, plan.seed, searched, held_out, templates, fit)


def _search_contexts(cases: list[Case], seed: int) -> set[str]:
    """A seeded choice that leaves every template at least half of its contexts."""
    sizes = Counter(case.template for case in cases)
    wanted = Counter({name: min(SEARCH_CONTEXTS, size // 2) for name, size in sizes.items()})
    contexts = sorted({case.context for case in cases})
    random.Random(f"{seed}/search").shuffle(contexts)
    chosen = set()
    for context in contexts:
        templates = [case.template for case in cases if case.context == context]
        if all(wanted[name] for name in templates):
            wanted.subtract(templates)
            chosen.add(context)
    return chosen
