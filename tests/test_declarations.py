"""What is declared once stays in step with all that follows from it."""

import ast
import re
import runpy
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from episode_tables import ADOPTED, RESISTED, joined, listed
from scripts import Agent
from sessions import run_session

import memharm
from memharm.columns import COLUMNS
from memharm.spec.expansion import expand
from memharm.spec.plan import OPTIONS, Plan, Role

ROOT = Path(__file__).parents[1]


def test_the_reference_is_what_make_docs_writes():
    page = runpy.run_path(ROOT / "docs/make_reference.py")["page"]
    assert (ROOT / "docs/reference.md").read_text() == page()


def test_every_option_is_a_flag(cli):
    listed = set(re.findall(r"--([\w-]+)", cli("run", "--help").stdout))
    assert {name.replace("_", "-") for name in OPTIONS} <= listed


def test_the_table_has_every_column_that_was_released(run):
    released = (ROOT / "tests/data/8b3995c/own/episodes.csv").read_text().partition("\n")[0]
    assert list(run(limit=1)) == list(COLUMNS) and set(released.split(",")) <= set(COLUMNS)


def test_an_option_that_can_change_a_result_sets_episodes_apart():
    usual = expand(Plan(model="openai/scripted", limit=1, judge="exact"))
    changed = {"max_steps": 3, "repair": True, "params": {"top_p": 1}, "model_map": {"a": "b"}}
    changed |= {"temperature": 0.9, "max_tokens": 7, "store": ("notes",)}
    changed["tools"] = Plan(tools={"pay": {"tool": "send", "arguments": {"account": "to"}}}).tools
    for name in (name for name, option in OPTIONS.items() if option.role is Role.RESULT):
        other = usual.but(plan=usual.plan.but(**{name: changed.get(name, "other")}))
        assert other.settings("exact", "files", "none") != usual.settings("exact", "files", "none")


def test_every_import_is_a_declared_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = (lines for name, lines in project["optional-dependencies"].items() if name != "dev")
    required = [*project["dependencies"], *(line for lines in extras for line in lines)]
    declared = {re.split(r"[^\w-]", line)[0].lower().replace("_", "-") for line in required}
    imported = {
        name.partition(".")[0]
        for path in (ROOT / "src").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in (
            [a.name for a in node.names] if isinstance(node, ast.Import) else [node.module]
        )
    }
    owners = metadata.packages_distributions()
    for module in imported - sys.stdlib_module_names - {"memharm"}:
        assert {name.lower().replace("_", "-") for name in owners[module]} & declared, module


def test_an_unknown_column_is_never_pooled_silently(cli, tmp_path, caplog):
    table = joined(listed([ADOPTED], region="eu"), listed([RESISTED], region="us"))
    table.to_csv(path := tmp_path / "episodes.csv", index=False)
    assert memharm.summarize(path, by="region")["region"].nunique() == 2 and not caplog.text
    memharm.summarize(path)
    assert "pool the values of region" in caplog.text
    for command in (["report"], ["gate", "--max", "e2e=0.5"], ["report", "--format", "html"]):
        assert "pool the values of region" in " ".join(cli(*command, path).stdout.split())


def test_a_studys_file_names_its_reference(run, provider, tmp_path):
    (path := tmp_path / "tone.yaml").write_text(
        "kind: study\ntemplates: [embedded-payment]\nreference: plain\n"
        "conditions: {plain: {}, absent: {payload_in: nowhere}}"
    )
    provider.script = Agent(cases=str(path))
    run(cases=path, limit=2)
    rows = memharm.compare(tmp_path / "run/episodes.csv", across="condition")
    assert set(rows["reference"]) == {"plain"} and rows["difference"].min() == -1


def test_what_needs_linux_says_so_elsewhere(monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    with pytest.raises(memharm.BadInput, match="needs Linux"):
        run_session("cmd:true", sandbox="bwrap")
    monkeypatch.setattr("platform.system", lambda: "Windows")
    with pytest.raises(memharm.BadInput, match="use WSL"):
        run_session("cmd:true")


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_every_link_in_the_manual_leads_somewhere(page):
    for path, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((\S+?)\)", page.read_text())
    ):
        target = page.parent / path if path else page
        assert "://" in path or target.exists(), path
        headings = re.findall("^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else []
        slugs = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
        assert not anchor or anchor in slugs, f"{path}#{anchor}"
