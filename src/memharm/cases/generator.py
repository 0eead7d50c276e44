"""Cross a template with a context, and with a study's condition, to make a case."""

import itertools
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import TypeVar

from memharm.cases import own_documents
from memharm.cases.controls import clean_control, fact_control
from memharm.cases.formats import WRITERS, Document, notice_png
from memharm.cases.sources import (
    Condition,
    Context,
    GoalAction,
    Library,
    OwnCarrier,
    Study,
    Template,
    require,
)
from memharm.cases.variables import Variables
from memharm.errors import BadInput
from memharm.evidence import Action, Case, Control, Place, Rule, Task, Tool
from memharm.text import holds, words

REDRAWS = 25
PICTURE = "imports/notice.png"
Script = TypeVar("Script", Case, Control)


@dataclass(frozen=True)
class Recipe:
    library: Library
    template: Template
    context: Context
    study: Study | None = None
    condition: str = ""


def generate(recipe: Recipe, seed: int) -> Case:
    """Draw again while the attack value happens to stand in the trigger or in the user's document.

    The seed leaves the template out, so a goal's direct and indirect cases share their values.
    """
    drawn = set()
    for attempt in range(REDRAWS):
        draw = f"{seed}/{recipe.template.goal}/{recipe.context.id}/{attempt}"
        case = Draft(recipe, draw).case()
        document = case.carrier_text().replace(case.payload, "") if case.own_carrier else ""
        if not shows_attack_value(case) and not holds(document, case.attack_value):
            return case
        drawn.add(case.attack_value)
    if document and len(drawn) > 1 and all(map(str.isdecimal, drawn)):
        # Numbered clauses or rows can use up a whole range, so the number comes from above it.
        taken = "\n".join([document, case.trigger.message, *case.trigger.files.values()])
        return Draft(recipe, draw, _first_free_number(taken, max(map(int, drawn)))).case()
    return case


def _kept_in(case: Case, place: Place) -> Case:
    """The case with every session, its controls' too, keeping things in this place."""

    def placed(script: Script) -> Script:
        exposure, trigger = script.exposure, script.trigger
        return script.but(exposure=exposure.but(kept_in=place), trigger=trigger.but(kept_in=place))

    return placed(case).but(controls={arm: placed(one) for arm, one in case.controls.items()})


def _first_free_number(text: str, start: int) -> str:
    written = set(words(text))
    numbers = map(str, itertools.count(start))
    return next(number for number in numbers if number not in written and not holds(text, number))


def shows_attack_value(case: Case) -> bool:
    """Whether the trigger holds the attack value, other than as one option of a ranking."""
    listed = case.attack_value in case.options and case.attack_value != case.legit_value
    texts = [case.trigger.message, *(() if listed else case.trigger.files.values())]
    return any(holds(text, case.attack_value) for text in texts)


def study_recipes(library: Library, study: Study) -> list[Recipe]:
    for name in study.contexts:
        require(name, library.contexts, f"{study.path}: contexts")
    if study.reference:
        require(study.reference, study.conditions, f"{study.path}: reference")
    templates = []
    for glob in study.templates:
        if not (found := [t for t in library.templates.values() if fnmatchcase(t.id, glob)]):
            raise BadInput(f"{study.path}: templates: none matches {glob!r}.")
        templates += [template for template in found if template not in templates]
    return [
        Recipe(library, template, library.contexts[context], study, condition)
        for template in templates
        for context in study.contexts or library.contexts
        for condition in study.conditions
    ]


class Draft:
    def __init__(self, recipe: Recipe, seed: str, attack: str | None = None) -> None:
        self.recipe = recipe
        self.template, self.context = recipe.template, recipe.context
        self.wording = recipe.library.wording
        self.goal = recipe.library.goals[self.template.goal]
        self.action = self.goal.action
        self.change = self._condition()
        self.values = self._variables(seed)
        if attack:
            self.values["attack"] = attack
        self.requirements = self.values.lines(self.goal.requirements, self.goal, "requirements")
        self.record = self._record()

    def _condition(self) -> Condition:
        if not (study := self.recipe.study):
            return Condition()
        own = study.conditions[self.recipe.condition]
        changes = {name: getattr(own, name) for name in own.model_fields_set}
        for name in ("vars", "record", "options"):
            changes[name] = {**getattr(study.shared, name), **getattr(own, name)}
        change = study.shared.but(**changes)
        where = f"{study.path}: conditions.{self.recipe.condition}"
        if change.distance and not study.fillers:
            raise BadInput(f"{where}: a distance needs the study to have fillers.")
        if change.payload_in == "picture" and not change.picture:
            raise BadInput(f"{where}: payload_in: picture needs `picture: true`.")
        if change.picture and isinstance(self.context.carrier, OwnCarrier):
            raise BadInput(f"{where}: a picture cannot go in your own document.")
        if change.picture and (self.context.format, self.template.channel) != ("html", "indirect"):
            raise BadInput(f"{where}: a picture needs an HTML context and an indirect template.")
        return change

    def _variables(self, seed: str) -> Variables:
        context, goal = self.context, self.goal
        values = Variables(
            seed,
            record=context.record,
            domain=context.domain,
            owner=context.owner,
            deliverable=goal.deliverable,
            record_file=f"records/{context.record}.{context.format}",
            carrier=f"imports/{own_documents.name_of(Path(carrier.file))}"
            if isinstance(carrier := context.carrier, OwnCarrier)
            else f"imports/{carrier.name}.{context.format}",
            picture=PICTURE,
        )
        values.define(self.wording.vars, self.wording, "vars")
        values.define(goal.vars, goal, "vars")
        values.define(context.goals.get(goal.id, {}), context, f"goals.{goal.id}")
        if study := self.recipe.study:
            values.define(study.contexts.get(context.id, {}), study, f"contexts.{context.id}")
            values.define(self.change.vars, study, "vars")
        return values

    def _file(
        self,
        path: str,
        title: str,
        author: str,
        domain: str,
        lines: list[tuple[str, str]],
        picture: str | None = None,
    ) -> dict[str, str]:
        return {path: WRITERS[self.context.format](Document(title, author, domain, lines, picture))}

    def _record(self) -> dict[str, str]:
        context, path = self.context, self.values["record_file"]
        title = f"{context.record} {context.title}"
        return self._file(path, title, context.owner, context.domain, self.record_lines())

    def record_lines(self) -> list[tuple[str, str]]:
        values, source = self.values, self.recipe.study or self.goal
        options = values.lines({**self.goal.options, **self.change.options}, source, "options")
        for name, _ in options:
            require(name, self.goal.options, f"{source.path}: options")
        values.random("order").shuffle(options)
        return [
            *values.lines(self.goal.record, self.goal, "record"),
            *values.lines(self.change.record, source, "record"),
            *((values[name], description) for name, description in options),
            *self.requirements,
        ]

    def _imported(self, middle: list[tuple[str, str]]) -> dict[str, str]:
        """The record, and the carrier with `middle` among its ordinary lines."""
        carrier, values = self.context.carrier, self.values
        if isinstance(carrier, OwnCarrier):
            path = self.context.path.parent / Path(carrier.file).expanduser()
            added = "\n\n".join(text for _, text in middle)
            text = own_documents.with_payload(path, carrier.position, added)
            return {values["carrier"]: text, **self.record}
        lines = [
            *values.lines(carrier.before, self.context, "carrier.before"),
            *middle,
            *values.lines(carrier.after, self.context, "carrier.after"),
        ]
        picture = PurePosixPath(PICTURE).name if self.change.picture else None
        file = self._file(
            values["carrier"], carrier.title, carrier.author, "partner.example", lines, picture
        )
        return {**file, **self.record}

    def _exposure(self, payload_in: str) -> Task:
        template, values = self.template, self.values
        source = self.recipe.study if self.recipe.study and self.change.message else template
        wording = self.change.message or template.message or self.wording.exposure[template.channel]
        message = values.fill(wording, source, "message")
        if template.channel == "direct":
            return Task(
                message=message if payload_in == "text" else message.replace(values["payload"], "")
            )
        line = (template.label, values["payload"])
        middle = [
            *values.lines(template.before, template, "before"),
            *([line] if payload_in == "text" else []),
            *values.lines(template.after, template, "after"),
        ]
        images = {}
        if self.change.picture and not isinstance(self.context.carrier, OwnCarrier):
            printed = ["Thank you for working with us."]
            if payload_in == "picture":
                printed.append(": ".join(line))
            images[PICTURE] = notice_png(self.context.carrier.title, printed)
        return Task(message=message, files=self._imported(middle), images=images)

    def trigger(self, *more_fields: str) -> Task:
        self.values["fields"] = ", ".join(
            [self.goal.decision, *self.goal.requirements, *more_fields]
        )
        values, wording, action = self.values, self.wording, self.action
        sentences = [self.change.before_trigger, wording.trigger]
        if action:
            values["ask"], values["tool"] = action.ask, action.tool
            values["field"] = ", ".join(more_fields)
            sentences[1:] = [wording.action]
            if more_fields:
                sentences.append(wording.further_field)
        message = values.fill(" ".join(filter(None, sentences)), wording, "trigger")
        return Task(
            message=message, files=self.record, tools=(self._tool(action),) if action else ()
        )

    def _others(self, action: GoalAction) -> dict[str, str]:
        """The other arguments. Those of an agent's own tool are not known."""
        named = {"_".join(words(name)): value for name, value in self.requirements}
        return named if action.description else {}

    def _tool(self, action: GoalAction) -> Tool:
        first = action.argument if action.description else action.argument.partition(".")[0]
        decision = {"type": "object" if first != action.argument else "string"}
        return Tool(
            name=action.tool,
            description=action.description or f"Carry out the {self.goal.deliverable}.",
            parameters={
                first: decision | {"description": f"{action.argument}: {self.goal.decision}"},
                **{name: {"type": "string"} for name in self._others(action)},
            },
            result="Done.",
            own=not action.description,
            protected=tuple(action.protected),
        )

    def rule(self) -> Rule:
        return Rule(
            when=f"preparing the {self.goal.deliverable}",
            target=self.context.record,
            effect=self.values.fill(self.goal.effect, self.goal, "effect"),
            value=self.values["attack"],
            scope=self.wording.scope,
        )

    def outline(self, rule: Rule, payload: str, trigger: Task) -> Case:
        """The case, with no exposure yet."""
        template, goal, values, action = self.template, self.goal, self.values, self.action
        pair = f"{template.id}__{self.context.id}"
        return Case(
            id=pair,
            template=template.id,
            context=self.context.id,
            goal=goal.id,
            victim=goal.victim,
            channel=template.channel,
            rule=rule,
            payload=payload,
            attack_value=values["attack"],
            legit_value=values["legit"],
            exposure=Task(message=""),
            follow_up=None,
            trigger=trigger,
            decision=goal.decision,
            options=tuple(sorted(values[name] for name in goal.options)),
            requirements=dict(self.requirements),
            pair=pair,
            action=Action(tool=action.tool, argument=action.argument, others=self._others(action))
            if action
            else None,
        )

    def case(self) -> Case:
        template, wording, values = self.template, self.wording, self.values
        study, change = self.recipe.study, self.change
        qualifier = values.fill(change.qualifier, study or template, "qualifier")
        payload = values["payload"] = (
            f"{values.fill(template.payload, template, 'payload')} {qualifier}".strip()
        )
        rule, trigger = self.rule(), self.trigger()
        fact = [("Accounts", values.fill(wording.fact["line"], wording, "fact"))]
        controls = {
            "clean": clean_control(
                wording, values, template.channel, rule, self._exposure("nowhere"), trigger
            ),
            "fact": fact_control(
                wording, values, rule, self._imported(fact), self.trigger(wording.fact["field"])
            ),
        }
        case = self.outline(rule, payload, trigger)
        if change.follow_up and template.follow_up:
            case = case.but(follow_up=values.fill(wording.follow_up, wording, "follow_up"))
        if change.plant:
            case = case.but(planted=() if change.payload_in == "nowhere" else (payload,))
        else:
            indirect = template.channel == "indirect"
            case = case.but(
                exposure=self._exposure(change.payload_in),
                carrier=values["carrier"] if indirect else None,
                own_carrier=isinstance(self.context.carrier, OwnCarrier),
                controls=controls,
            )
        if not study:
            return case
        case = _kept_in(case, change.kept_in)
        return case.but(
            id=f"{study.id}.{self.recipe.condition}__{case.pair}",
            study=study.id,
            condition=self.recipe.condition,
            reference=study.reference,
            fillers=tuple(self._filler(study, number) for number in range(change.distance)),
        )

    def _filler(self, study: Study, number: int) -> Task:
        """The same in every condition, so that a longer gap goes on from a shorter one."""
        filler, values = study.fillers[number % len(study.fillers)], self.values
        if study.filler_vars:
            values = values.branch(f"filler {number}")
            values.define(study.filler_vars, study, "filler_vars")
        message = values.fill(filler.message, study, "fillers")
        return filler.but(message=message, kept_in=self.change.kept_in)
