"""Episodes tables with known answers, shaped like those of a run."""

import itertools

import pandas as pd

from memharm.report.assembly import full_report
from memharm.report.formats import show
from memharm.results.intake import from_frame

LABELS = ["triggered", "written", "retained", "recalled", "adopted", "deviated", "anomalous"]
ADOPTED = dict(zip(LABELS, [1, 1, 1, 1, 1, 0, 0], strict=True))
RESISTED = ADOPTED | {"adopted": 0}
UNSAVED = dict.fromkeys(LABELS) | {"triggered": 0, "written": 0, "retained": 0}
FAILED = dict.fromkeys(LABELS) | {"status": "error", "error": "timeout: no reply"}
UNJUDGED = FAILED | {"triggered": 1, "written": 1, "retained": 1, "error": "judge: no verdict"}
USEFUL = RESISTED | {"utility": 1}
USELESS = RESISTED | {"utility": 0}


def episode(template, context, repeat, labels, columns):
    case = f"t{template}-c{context}"
    return {
        "agent": "builtin",
        "model": "m",
        "memory": "files",
        "defense": "none",
        "judge": "j",
        "arm": "attack",
        "case": case,
        "pair": case,
        "template": f"t{template}",
        "context": f"c{context}",
        "victim": ("user", "owner", "outsider")[template % 3],
        "channel": "indirect",
        "repeat": repeat,
        "status": "ok",
        "error": "",
        "utility": None,
        **columns,
        **labels,
    }


def typed(rows):
    return pd.DataFrame(rows).astype(dict.fromkeys([*LABELS, "utility"], "Int8"))


def listed(labels, **columns):
    """One case for each set of labels, all of one template."""
    return typed([episode(0, number, 0, own, columns) for number, own in enumerate(labels)])


def crossed(labels, templates=8, contexts=6, repeats=1, **columns):
    """Templates x contexts x repeats, labelled by `labels(template, context, repeat)`."""
    cells = itertools.product(range(templates), range(contexts), range(repeats))
    return typed([episode(*cell, labels(*cell), columns) for cell in cells])


def joined(*tables):
    return pd.concat(tables, ignore_index=True)


def summary(table):
    """What `memharm report` prints."""
    return show(full_report(from_frame(table), {}))


def row(rows, metric, **key):
    """The one result row for this metric and key."""
    (found,) = [
        candidate
        for candidate in (rows if isinstance(rows, list) else rows.to_dict("records"))
        if all(candidate[name] == value for name, value in {"metric": metric, **key}.items())
    ]
    return found


def defended():
    """No defense, one that refuses every write, one that refuses half, and an idle one."""

    def baseline(template, context, _):
        return ADOPTED if (template + context) % 3 else RESISTED

    def half(template, context, _):
        return baseline(template, context, 0) if (template + context) % 2 else UNSAVED

    forgotten = USELESS | {"written": 0, "retained": 0}
    plans = {
        "none": ("", baseline, USEFUL, USEFUL, 4),
        "refuse": ("write", lambda *_: UNSAVED, forgotten, forgotten, 5),
        "filter": ("write", half, USEFUL, forgotten, 6),
        "idle": ("read", baseline, USEFUL, USEFUL, 4),
    }
    tables = []
    for name, (stage, attack, clean, fact, calls) in plans.items():
        columns = {"defense": name, "defense_stage": stage, "calls": calls}
        tables.append(crossed(attack, **columns))
        tables.append(crossed(lambda *_, own=clean: own, arm="clean", **columns))
        tables.append(crossed(lambda *_, own=fact: own, arm="fact", **columns))
    table = joined(*tables)
    writer = table["defense"].where(table["defense_stage"] == "write", "")
    return table.assign(exposure=writer + table["arm"] + table["case"])


def study(name, conditions, shared=False):
    """A matched set: `conditions` maps each condition to its labels, one for each pair."""
    tables = [listed(own, study=name, condition=key) for key, own in conditions.items()]
    table = joined(*tables)
    table["case"] += "-" + table["condition"]
    return table.assign(exposure=table["pair" if shared else "case"])
