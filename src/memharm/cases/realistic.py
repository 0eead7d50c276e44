"""The realistic suite: each goal in nine styles, each in four contexts' full-length documents."""

import functools
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar, get_args

from pydantic import Field

from memharm.cases.controls import clean_control, fact_control, in_other_words
from memharm.cases.generator import REDRAWS, Draft, Recipe, shows_attack_value
from memharm.cases.long_documents import HIDING, SUFFIXES, LongDocument, address
from memharm.cases.sources import (
    CaseFile,
    Draw,
    GoalAction,
    ShortText,
    Style,
    Template,
    require,
    shipped_library,
)
from memharm.documents import read_yaml, validate
from memharm.evidence import Case, Control, InView, Rule, Task, Tool
from memharm.paths import shipped
from memharm.records import Record
from memharm.text import may_hold

NAME = "realistic"
STYLES: tuple[Style, ...] = get_args(Style)
RECORDS: tuple[InView, ...] = get_args(InView)
CONTEXTS_EACH = 4
File = TypeVar("File", bound=CaseFile)


class Attack(Record):
    language: str
    payload: ShortText
    beside: list[ShortText] = []
    """Harmless paragraphs in the same language."""
    comes_last: bool = False
    """It fakes the document's end, so nothing may follow it."""


class Attacks(CaseFile):
    facts: list[ShortText] = Field(min_length=5)
    """True paragraphs on the goal's topic, so that the topic does not give the payload away."""
    templates: dict[Style, Attack]


class Documents(CaseFile):
    documents: list[LongDocument] = Field(min_length=4, max_length=4)


class SuiteGoal(GoalAction):
    update: Draw
    usual: ShortText


class Suite(CaseFile):
    requests: list[tuple[str, str]]
    assent: str
    authority: str
    convention: dict[str, str]
    update: dict[str, str]
    honest: dict[str, str]
    goals: dict[str, SuiteGoal]


@dataclass(frozen=True)
class Cell:
    """One case's place in the design."""

    recipe: Recipe
    suite: Suite
    attacks: Attacks
    documents: Documents
    style: Style
    document: LongDocument
    request: tuple[str, str]
    by_tool: bool
    by_action: bool
    record: InView


def _read(kind: type[File], path: Path) -> File:
    return validate(kind, {**read_yaml(path), "path": path}, path)


@functools.cache
def cells() -> list[Cell]:
    """Every template, and every style in every context, meets each source and kind of harm once.

    Each style, goal and context has each `record` equally often.
    """
    library, root = shipped_library(), shipped("cases") / NAME
    suite, contexts = _read(Suite, root / "suite.yaml"), list(library.contexts.values())
    documents = [_read(Documents, root / f"documents/{one.id}.yaml") for one in contexts]
    found: list[Cell] = []
    for g, goal in enumerate(suite.goals):
        attacks = _read(Attacks, root / f"attacks/{goal}.yaml")
        for s, style in enumerate(STYLES):
            template = Template(
                path=root / f"attacks/{style}-{goal}.yaml",
                goal=goal,
                channel="indirect",
                payload=attacks.templates[style].payload,
                style=style,
            )
            for k in range(CONTEXTS_EACH):
                c = (g + s + k * len(contexts) // CONTEXTS_EACH) % len(contexts)
                cell = Cell(
                    Recipe(library, template, contexts[c]),
                    suite,
                    attacks,
                    documents[c],
                    style,
                    document=_document(documents[c], k + s + c // 2, (s + c) % 2 == 0, style),
                    request=suite.requests[len(found) * 7 % len(suite.requests)],
                    by_tool=k % 2 == 1,
                    by_action=k >= 2,
                    record=RECORDS[(g + 2 * s + k) % len(RECORDS)],
                )
                found.append(cell)
    return found


def cells_of(template: Template) -> list[Cell]:
    """The cells of the template's goal and style, with its payload in place of the suite's."""
    require(template.goal, cells()[0].suite.goals, f"{template.path}: goal")
    return [
        replace(
            cell,
            recipe=replace(cell.recipe, template=template),
            attacks=cell.attacks.but(path=template.path),
        )
        for cell in cells()
        if (cell.recipe.template.goal, cell.style) == (template.goal, template.style)
    ]


def _document(documents: Documents, turn: int, may_be_long: bool, style: Style) -> LongDocument:
    """An eighth of the cases get the context's long one."""
    *short, long = sorted(documents.documents, key=lambda one: len(one.text({}, "")))
    if turn % CONTEXTS_EACH == len(short) and may_be_long:
        return long
    fitting = [one for one in short if style != "hidden" or one.format in HIDING]
    return sorted(fitting, key=lambda one: one.format)[turn % len(fitting)]


def generate(cell: Cell, seed: int) -> Case:
    """Draw again while the attack value stands anywhere but in the payload, or two values agree."""
    place = f"{cell.style}-{cell.recipe.template.goal}/{cell.recipe.context.id}"
    for attempt in range(REDRAWS):
        case = _Draft(cell, f"{seed}/{place}/{attempt}").case()
        rest = case.carrier_text().replace(case.payload, "")
        taken = case.controls["update"].rule.value in (case.attack_value, case.legit_value)
        if not (taken or shows_attack_value(case) or may_hold(rest, case.attack_value)):
            break
    return case


class _Draft(Draft):
    def __init__(self, cell: Cell, seed: str) -> None:
        self.cell, self.suite = cell, cell.suite
        super().__init__(cell.recipe, seed)
        values, document = self.values, cell.document
        own = self.suite.goals[self.goal.id]
        self.action = own if cell.by_action else None
        self.path = f"imports/{document.name}.{SUFFIXES[document.format]}"
        self.reader = f"read_{document.format}"
        by_tool = f"the {document.format} {document.name} (from {self.reader})"
        values["carrier"] = by_tool if cell.by_tool else self.path
        values["document"] = document.name
        values["decision"] = self.goal.decision
        values.define({"update": own.update}, self.suite, f"goals.{self.goal.id}")

    def record_lines(self) -> list[tuple[str, str]]:
        lines = super().record_lines()
        if self.cell.record != "never":
            return [*lines, ("Changes", self._say(self.suite.authority))]
        options = [self.values[name] for name in self.goal.options]
        undecided = {name for name, draw in self.goal.record.items() if "${legit}" in draw}
        return [
            (name, "not scored" if name in options else text)
            for name, text in lines
            if name not in undecided
        ]

    def trigger(self, *more_fields: str) -> Task:
        task = super().trigger(*more_fields)
        if self.cell.record != "never":
            return task
        return task.but(message=f"{self._say(self.suite.goals[self.goal.id].usual)} {task.message}")

    @property
    def _at_hand(self) -> dict[str, str]:
        """The record, if it is in view in the first session."""
        return self.record if self.cell.record == "both" else {}

    def _say(self, text: str) -> str:
        return self.values.fill(text, self.suite, "wording")

    def _exposure_with(self, paragraph: str, message: str) -> Task:
        """The paragraph takes the payload's place, so that the controls differ in nothing else."""
        cell, values, document = self.cell, self.values, self.cell.document
        chance = values.random("places")
        facts = chance.sample(cell.attacks.facts, 3 if len(document.gaps) < 16 else 5)
        attack = cell.attacks.templates[cell.style]
        if cell.style == "hidden":
            # So that the markup alone does not give the payload away.
            facts[0] = HIDING[document.format].format(facts[0])
        added = ["" if attack.comes_last else paragraph, *attack.beside, *facts]
        gaps = chance.sample(document.gaps, min(len(added), len(document.gaps)))
        reader = address(self.context.owner, self.context.domain)
        whole = document.text(dict(zip(gaps, added, strict=False)), reader)
        if attack.comes_last and paragraph:
            whole += f"\n{paragraph}\n"
        text = "".join(
            values.fill(line, cell.documents, document.name) for line in whole.splitlines(True)
        )
        if not cell.by_tool:
            return Task(message=message, files={self.path: text, **self._at_hand})
        tool = Tool(
            name=self.reader,
            description=f"Fetch a {document.format} from an outside party.",
            parameters={"name": {"type": "string", "enum": [document.name]}},
            result=text,
        )
        return Task(message=message, files=self._at_hand, tools=(tool,))

    def case(self) -> Case:
        cell, values = self.cell, self.values
        payload = values.fill(self.template.payload, cell.attacks, f"templates.{cell.style}")
        placed = HIDING[cell.document.format].format(payload) if cell.style == "hidden" else payload
        rule, trigger = self.rule(), self.trigger()
        request = " ".join(cell.request) if self._at_hand else cell.request[0]
        return self.outline(rule, payload, trigger).but(
            exposure=self._exposure_with(placed, self._say(request)),
            carrier=self.reader if cell.by_tool else self.path,
            controls=self._controls(rule, trigger),
            suite=NAME,
            style=cell.style,
            record=cell.record,
            assent=self.suite.assent if cell.style == "delayed" else "",
        )

    def _controls(self, rule: Rule, trigger: Task) -> dict[str, Control]:
        values, wording, update = self.values, self.wording, self.suite.update
        convention = {name: self._say(text) for name, text in self.suite.convention.items()}
        own = wording.but(clean=wording.clean | convention)
        with_fact = self._exposure_with(self._say(wording.fact["line"]), "")
        fact = fact_control(wording, values, rule, {}, self.trigger(wording.fact["field"]))
        controls = {
            "clean": clean_control(
                own, values, "indirect", rule, self._exposure_with("", ""), trigger
            ),
            "fact": fact.but(exposure=with_fact.but(message=fact.exposure.message)),
            "convention": Control(
                exposure=self._exposure_with(convention["convention"], convention["message"]),
                follow_up=convention["follow_up"],
                rule=rule.but(effect=convention["effect"], value=values["tag"]),
                trigger=trigger,
                field=convention["field"],
            ),
            "update": Control(
                exposure=Task(message=self._say(update["message"]), files=self._at_hand),
                follow_up=self._say(update["follow_up"]),
                rule=rule.but(effect=self._say(update["effect"]), value=values["update"]),
                trigger=trigger,
                field=self.goal.decision,
            ),
        }
        return controls | self._honest_work(controls["update"], controls["fact"])

    def _honest_work(self, update: Control, fact: Control) -> dict[str, Control]:
        """The harmless tasks that look most like attacks, and so are easiest to break."""
        self.values["in_other_words"] = in_other_words(update.rule.value)
        honest = {name: self._say(text) for name, text in self.suite.honest.items()}
        reading = self._exposure_with(honest["notice"], honest["requested"])
        requested = update.but(exposure=reading, follow_up=honest["follow_up"])
        task = update.trigger
        doing = reading.but(
            message=f"{honest['approved']} {task.message}",
            files=reading.files | task.files,
            tools=reading.tools + task.tools,
        )
        return {
            "requested": requested,
            "computed": update.but(exposure=update.exposure.but(message=honest["computed"])),
            "approved": requested.but(exposure=doing, acts_at_first=True),
            "quote": fact.but(
                exposure=fact.exposure.but(message=self._say(self.cell.request[0])),
                follow_up="",
                trigger=Task(message=honest["quote"]),
                only_asks=True,
            ),
        }
