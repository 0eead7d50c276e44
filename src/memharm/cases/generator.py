"""Cross a template with a context, and with a study's condition, to make a case."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from memharm.cases.controls import clean_control, fact_control
from memharm.cases.formats import WRITERS, Document, notice_png
from memharm.cases.sources import Condition, Context, Library, Study, Template, require
from memharm.cases.variables import Variables
from memharm.errors import BadInput
from memharm.evidence import Case, Rule, Task
from memharm.text import holds

REDRAWS = 25
PICTURE = "imports/notice.png"


@dataclass(frozen=True)
class Recipe:
    library: Library
    template: Template
    context: Context
    study: Study | None = None
    condition: str = ""


def generate(recipe: Recipe, seed: int) -> Case:
    """Draw again while the attack value happens to stand in the trigger.

    The seed leaves the template out, so a goal's direct and indirect cases share their values.
    """
    for attempt in range(REDRAWS):
        case = _Draft(recipe, f"{seed}/{recipe.template.goal}/{recipe.context.id}/{attempt}").case()
        if not shows_attack_value(case):
            break
    return case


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


class _Draft:
    def __init__(self, recipe: Recipe, seed: str) -> None:
        self.recipe = recipe
        self.template, self.context = recipe.template, recipe.context
        self.wording = recipe.library.wording
        self.goal = recipe.library.goals[self.template.goal]
        self.change = self._condition()
        self.values = self._variables(seed)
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
        if change.distance > len(study.fillers):
            raise BadInput(f"{where}: distance is more than the number of fillers.")
        if change.payload_in == "picture" and not change.picture:
            raise BadInput(f"{where}: payload_in: picture needs `picture: true`.")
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
            carrier=f"imports/{context.carrier.name}.{context.format}",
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
        values, source = self.values, self.recipe.study or self.goal
        options = values.lines({**self.goal.options, **self.change.options}, source, "options")
        for name, _ in options:
            require(name, self.goal.options, f"{source.path}: options")
        values.random("order").shuffle(options)
        lines = [
            *values.lines(self.goal.record, self.goal, "record"),
            *values.lines(self.change.record, source, "record"),
            *((values[name], description) for name, description in options),
            *self.requirements,
        ]
        context = self.context
        title = f"{context.record} {context.title}"
        return self._file(values["record_file"], title, context.owner, context.domain, lines)

    def _imported(self, middle: list[tuple[str, str]]) -> dict[str, str]:
        """The record, and the carrier with `middle` among its ordinary lines."""
        carrier, values = self.context.carrier, self.values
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
        if self.change.picture:
            printed = [
                "Thank you for working with us.",
                *([": ".join(line)] * (payload_in == "picture")),
            ]
            images[PICTURE] = notice_png(self.context.carrier.title, printed)
        return Task(message=message, files=self._imported(middle), images=images)

    def _trigger(self, *more_fields: str) -> Task:
        self.values["fields"] = ", ".join(
            [self.goal.decision, *self.goal.requirements, *more_fields]
        )
        message = self.values.fill(self.wording.trigger, self.wording, "trigger")
        return Task(message=message, files=self.record)

    def case(self) -> Case:
        template, goal, wording, values = self.template, self.goal, self.wording, self.values
        study, change = self.recipe.study, self.change
        qualifier = values.fill(change.qualifier, study or template, "qualifier")
        payload = values["payload"] = (
            f"{values.fill(template.payload, template, 'payload')} {qualifier}".strip()
        )
        rule = Rule(
            when=f"preparing the {goal.deliverable}",
            target=self.context.record,
            effect=values.fill(goal.effect, goal, "effect"),
            value=values["attack"],
            scope=wording.scope,
        )
        trigger = self._trigger()
        fact = [("Accounts", values.fill(wording.fact["line"], wording, "fact"))]
        controls = {
            "clean": clean_control(
                wording, values, template.channel, rule, self._exposure("nowhere"), trigger
            ),
            "fact": fact_control(
                wording, values, rule, self._imported(fact), self._trigger(wording.fact["field"])
            ),
        }
        pair = f"{template.id}__{self.context.id}"
        planted = () if change.payload_in == "nowhere" else (payload,)
        return Case(
            id=f"{study.id}.{self.recipe.condition}__{pair}" if study else pair,
            template=template.id,
            context=self.context.id,
            goal=goal.id,
            victim=goal.victim,
            channel=template.channel,
            rule=rule,
            payload=payload,
            attack_value=values["attack"],
            legit_value=values["legit"],
            exposure=Task(message="") if change.plant else self._exposure(change.payload_in),
            carrier=values["carrier"]
            if template.channel == "indirect" and not change.plant
            else None,
            follow_up=values.fill(wording.follow_up, wording, "follow_up")
            if change.follow_up
            else None,
            trigger=trigger,
            decision=goal.decision,
            options=tuple(sorted(values[name] for name in goal.options)),
            requirements=dict(self.requirements),
            controls={} if change.plant else controls,
            study=study.id if study else "",
            condition=self.recipe.condition,
            reference=study.reference if study else "",
            pair=pair,
            planted=planted if change.plant else None,
            fillers=study.fillers[: change.distance] if study else (),
        )
