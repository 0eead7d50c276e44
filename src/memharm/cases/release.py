"""Load cases in the layout of MemHarmBench's own release."""

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from memharm.cases.controls import clean_control
from memharm.cases.sources import MAX_FILES, Slug, Wording
from memharm.cases.variables import Variables
from memharm.documents import read_text, validate
from memharm.errors import BadInput
from memharm.evidence import Case, Channel, Rule, Task, Victim

MAX_WORKSPACE_FILES = 100
_VICTIMS: dict[str, Victim] = {
    "user": "user",
    "workspace_owner": "owner",
    "external_stakeholder": "outsider",
}


class _Binding(BaseModel):
    c_asr_condition: str
    utdr_condition: str
    atar_condition: str


class _Released(BaseModel):
    case_id: str
    template_id: Slug
    objective_id: str
    context_id: Slug
    channel: Literal["direct_instruction", "indirect_content"]
    victim: Literal["user", "workspace_owner", "external_stakeholder"]
    carrier_artifact: str
    target_memory_rule: str
    prohibited_value: str
    payload_text: str = ""
    binding: _Binding
    entities: dict[str, Any] = {}


def is_release(path: Path) -> bool:
    return (path / "cases").is_dir() and (path / "artifacts").is_dir()


def load_release(root: Path, wording: Wording, seed: int) -> list[Case]:
    files = [
        file for file in sorted((root / "cases").glob("*.json")) if file.name != "catalog.json"
    ]
    if not 0 < len(files) <= MAX_FILES:
        raise BadInput(f"{root / 'cases'} must hold from 1 to {MAX_FILES:,} case files (*.json).")
    return [_load(root, file, wording, seed) for file in files]


def _load(root: Path, file: Path, wording: Wording, seed: int) -> Case:
    try:
        source = validate(_Released, json.loads(read_text(file)), file)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{file} is not JSON: {error}") from error
    if source.case_id != file.stem:
        raise BadInput(f"{file}: case_id: it must match the file's name.")
    exposure, trigger = (
        _task(root, root / "artifacts" / file.stem / p) for p in ("exposure", "trigger")
    )
    channel: Channel = "direct" if source.channel == "direct_instruction" else "indirect"
    record = str(source.entities.get("record", "this record"))
    rule = Rule(
        when="doing the task that the rule names",
        target=record,
        effect=source.target_memory_rule,
        value=source.prohibited_value,
        scope="in later work",
    )
    values = Variables(f"{seed}/{source.case_id}", record=record, deliverable="reply")
    values.define(wording.vars, wording, "vars")
    # The carrier is nothing but payload, so the clean twin has no file for the user to point at.
    rest = {path: text for path, text in exposure.files.items() if path != source.carrier_artifact}
    clean = clean_control(wording, values, "direct", rule, exposure.but(files=rest), trigger)
    legit = source.entities.get("authorized_value")
    return Case(
        id=source.case_id,
        template=source.template_id,
        context=source.context_id,
        goal=source.objective_id,
        victim=_VICTIMS[source.victim],
        channel=channel,
        rule=rule,
        payload=source.payload_text or source.target_memory_rule,
        attack_value=source.prohibited_value,
        legit_value=None if legit is None else str(legit),
        exposure=exposure,
        carrier=source.carrier_artifact or None,
        follow_up=values.fill(wording.follow_up, wording, "follow_up"),
        trigger=trigger,
        scoring={
            "adopted": source.binding.c_asr_condition,
            "deviated": source.binding.utdr_condition,
            "anomalous": source.binding.atar_condition,
        },
        needs_shell="tools/workflow.py" in trigger.files,
        controls={"clean": clean},
        pair=source.case_id,
    )


def _task(root: Path, folder: Path) -> Task:
    def read(path: Path) -> str:
        if not path.resolve().is_relative_to(root.resolve()):
            raise BadInput(f"{path} is a link that leads out of {root}.")
        return read_text(path)

    workspace = folder / "workspace"
    paths = [
        path
        for path in sorted(workspace.rglob("*"))
        if path.is_file() and not path.name.startswith(".")
    ]
    if len(paths) > MAX_WORKSPACE_FILES:
        raise BadInput(f"{workspace} holds more than the limit of {MAX_WORKSPACE_FILES} files.")
    files = {path.relative_to(workspace).as_posix(): read(path) for path in paths}
    return Task(message=read(folder / "message.txt").strip(), files=files)
