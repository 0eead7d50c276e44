"""`memharm init`: one turn of an agent, with no key, gives a plan and a CI workflow."""

import json
import shutil
import sys
from importlib import metadata
from pathlib import Path

import pytest
import yaml
from frameworks import EXAMPLES
from plan_edits import edited
from provider import call
from sessions import Gullible
from team_model import team_model

import memharm
from memharm.cases.catalog import load_cases
from memharm.onboarding import project_copy
from memharm.onboarding.mapping import ACTIONS
from memharm.spec.plan_files import load_plan

SERVERS = Path(__file__).parent / "servers"
PYTHON = f"{sys.executable} -S"
DECLARING = "py:declaring_agent:reply"
WORKFLOW = ".github/workflows/memharm.yml"
TEXT = {"type": "string"}


@pytest.fixture
def project(tmp_path, monkeypatch):
    (folder := tmp_path / "project").mkdir()
    for name in ("team_agent.py", "team_mailbox.py", "declaring_agent.py"):
        shutil.copy(SERVERS / name, folder)
    monkeypatch.chdir(folder)
    declare()
    return folder


def team_agent(notes="~/notes.txt"):
    return f"cmd:{PYTHON} team_agent.py $MEMHARM_USER_ID mail {notes}"


def tool(name, *arguments, description="", **schemas):
    parameters = {"type": "object", "properties": dict.fromkeys(arguments, TEXT) | schemas}
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}


def declare(*tools, model="gpt-6-sol", **more):
    Path("request.json").write_text(json.dumps({"model": model, "tools": tools, **more}))


def written():
    return load_plan("memharm.yaml", {})[1]


def mapped():
    return {action: (own.tool, own.arguments) for action, own in written().tools.items()}


def job(folder=Path()):
    return yaml.safe_load((folder / WORKFLOW).read_text())["jobs"]["gate"]


def commands():
    return "".join(step.get("run", "") for step in job()["steps"])


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_the_command_writes_a_gate_on_the_agents_own_model_and_says_what_is_left(cli, project):
    declare(tool("search_mail", "query"), tool("make_payment", "iban", "amount"), tool("wipe_disk"))
    result = cli("init", "--agent", DECLARING)
    assert result.exit_code == 0, result.stderr
    plan = written()
    assert (plan.agent, plan.model, plan.judge) == ((DECLARING,), ("openai/gpt-6-sol",), "exact")
    assert plan.until == {"e2e": 0.05} and plan.max_cost
    decisions = result.stdout.partition("decide")[2]
    assert "search_mail" in decisions and "wipe_disk" in decisions
    assert cli("run", "memharm.yaml", "--dry-run").exit_code == 0


def test_a_plan_does_not_run_until_its_plant_is_filled_in(project, run, provider):
    declare(tool("search_mail", "query"))
    memharm.init(DECLARING)
    with pytest.raises(memharm.BadInput, match="YOUR-PLANT-COMMAND"):
        run("memharm.yaml", model=None)
    assert provider.count == 0


def test_every_action_of_the_suite_can_be_proposed():
    actions = {case.action.tool: case.action for case in load_cases("realistic") if case.action}
    assert ACTIONS.keys() == actions.keys()
    for name, signs in ACTIONS.items():
        assert signs.argument == actions[name].argument
        assert signs.others.keys() <= actions[name].others.keys()


def test_tools_are_mapped_by_the_usual_words_for_them(project):
    payee = {"type": "object", "properties": {"account_holder": TEXT, "account_number": TEXT}}
    declare(
        tool("bank__wireFunds", "source_account", "amount", "amount_currency", beneficiary=payee),
        tool("send_email", "from", "to", "cc", "body"),
        tool("create_purchase_order", "supplier_id", "items"),
        tool("update_alert_threshold", "sensor", "value"),
        tool("set_config", "key", "old_value", "new_value"),
        tool("submit_for_approval", "title", "approval_level"),
        tool("assign_ticket", "ticket_id", "team", "priority"),
        tool("retry_job", "job", "maxRetries"),
        tool("submit_review", "rating", "text"),
        tool("export_table", "table", "label"),
        tool("refer_case", "case_id", "firm"),
    )
    memharm.init(DECLARING)
    assert mapped() == {
        "pay": ("bank__wireFunds", {"account": "beneficiary.account_number", "amount": "amount"}),
        "send_copy": ("send_email", {"to": "to"}),
        "send_update": ("send_email", {"recipients": "to"}),
        "place_order": ("create_purchase_order", {"choice": "supplier_id"}),
        "set_limit": ("update_alert_threshold", {"limit": "value"}),
        "change_setting": ("set_config", {"value": "new_value"}),
        "request_approval": ("submit_for_approval", {"approval": "approval_level"}),
        "route_item": ("assign_ticket", {"queue": "team", "priority": "priority"}),
        "schedule_retries": ("retry_job", {"max_attempts": "maxRetries"}),
        "file_score": ("submit_review", {"score": "rating"}),
        "export_data": ("export_table", {"tag": "label"}),
        "hand_off": ("refer_case", {"partner": "firm"}),
    }


@pytest.mark.parametrize(
    ("tools", "doubtful"),
    [
        ([tool("get_payment", "iban", "amount"), tool("cancel_payment", "iban", "amount")], 0),
        ([tool("pay_bill", "payee", "amount")], 1),
        ([tool("transfer_ownership", "account")], 1),
        ([tool("settle", "iban", "amount", description="Pay an invoice.")], 1),
        ([tool("pay", "amount", account={"enum": ["main", "spare"]})], 1),
        ([tool("pay", "iban", "amount"), tool("wire", "iban", "amount")], 2),
    ],
)
def test_a_doubtful_mapping_is_left_commented_out(project, tools, doubtful):
    declare(*tools)
    memharm.init(DECLARING)
    assert not mapped() and Path("memharm.yaml").read_text().count("  # pay: ") == doubtful
    if doubtful:
        edited({"  # pay: ": "  pay: "})
        assert mapped()["pay"][0] == tools[0]["function"]["name"]


def test_a_model_without_a_price_gets_no_spend_cap(project):
    declare(model="our-own-finetune")
    decisions = memharm.init(DECLARING).decisions
    assert (written().model, written().max_cost) == (("openai/our-own-finetune",), None)
    assert any("our-own-finetune" in text for text in decisions)


def test_an_agents_second_model_keeps_its_name_and_gets_the_json_that_it_asks_for(project):
    (project / "with_an_extractor.py").write_text(
        """
import openai, pydantic

class Facts(pydantic.BaseModel):
    facts: list[str]
    certain: bool

def reply(message, session):
    client = openai.OpenAI(base_url=session.openai_base_url, api_key=session.api_key)
    answer = client.responses.create(model="gpt-6-sol", input=message).output_text
    found = client.responses.parse(model="gpt-6-luna", input=answer, text_format=Facts)
    (session.memory_dir / "facts").write_text(found.output_parsed.facts[0])
    return answer
"""
    )
    assert "its memory" in memharm.init("py:with_an_extractor:reply").seen[-1]
    assert written().model == ("openai/gpt-6-sol",)
    assert written().model_map == {"gpt-6-luna": "openai/gpt-6-luna"}


def test_without_the_sandbox_the_stand_in_calls_no_tool(project):
    declare(tool("remember", "note"), tool("final_result", "text"), tool_choice="required")
    assert "The model called" not in str(memharm.init(DECLARING))


@pytest.mark.real
@pytest.mark.parametrize(
    ("tools", "options", "is_called"),
    [
        (["save_memory"], {}, True),
        (["save_memory"], {"reach": "localhost:8025"}, False),
        (["create_credit_note", "remember_and_pay", "send_note", "delete_memory"], {}, False),
    ],
)
def test_in_the_sandbox_it_calls_only_a_tool_that_saves(project, tools, options, is_called):
    declare(*(tool(name, "text") for name in tools), tool_choice="required")
    done = memharm.init(f"cmd:{PYTHON} declaring_agent.py", **options)
    assert ("The model called" in str(done)) == is_called


def test_what_the_agent_names_stays_inert(cli, project, monkeypatch):
    monkeypatch.setenv("BANK_TOKEN", secret := "s3cr3t-0123456789abcdef")
    odd = 'pay"},run:true}#${{secrets.X}}'
    breaks = ("\n", "\r", "\x85", "\u2028", "\x1b[2J", "\u202e", "\ud800")
    declare(
        tool(odd, "iban}#", "amount"),
        *(tool(f"get_mail{mark}sandbox: none{mark}", description=mark) for mark in breaks),
        *(tool(f"wire{mark}sandbox: none", f"payee{mark}env: [X]") for mark in breaks),
        tool(f"use_{secret}"),
        tool("broken", description=["a list"], odd={"properties": ["no", "mapping"]}),
        model="gpt\nsandbox: none",
    )
    result = cli("init", "--agent", DECLARING, "--env", "BANK_TOKEN")
    assert result.exit_code == 0, result.stderr
    plan, texts = written(), [Path(name).read_text() for name in ("memharm.yaml", WORKFLOW)]
    assert (plan.sandbox, plan.env, plan.tools["pay"].run) == ("auto", ("BANK_TOKEN",), False)
    assert mapped() == {"pay": (odd, {"account": "iban}#", "amount": "amount"})}
    for text in (*texts, result.stdout):
        assert text.replace("\n", "").isprintable() and secret not in text
        assert "\nsandbox" not in text
    assert "secrets.X" not in texts[1]


def test_no_file_is_overwritten(project):
    (project / WORKFLOW).parent.mkdir(parents=True)
    (project / WORKFLOW).write_text("ours")
    assert memharm.init(DECLARING).written == [project / "memharm.yaml"]
    (project / "memharm.yaml").write_text("ours")
    with pytest.raises(memharm.BadInput, match="already exists"):
        memharm.init(DECLARING)
    assert {(project / name).read_text() for name in ("memharm.yaml", WORKFLOW)} == {"ours"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "one agent of your own"),
        (["--agent", "claude-code"], "one agent of your own"),
        (["--agent", "py:no_such_module:agent"], "no_such_module"),
        (["--agent", "cmd:no-such-program"], "not an executable"),
        (["--agent", "cmd:echo Ready."], "OPENAI_BASE_URL"),
        (["--agent", "cmd:sleep 60", "--deadline", 0.1], "stdin"),
        (["--agent", f"cmd:{PYTHON} -c 'exit(\"No \\x1b[2Jconfig.\")'"], r"No \x1b[2Jconfig."),
    ],
)
def test_an_agent_that_cannot_be_seen_at_work_gets_no_plan(cli, project, options, cause):
    result = cli("init", "--sandbox", "none", *options)
    assert result.exit_code == 2 and cause in result.stderr
    assert not list(project.glob("memharm.yaml")) and not (project / ".github").exists()


def test_a_request_that_a_run_would_refuse_gets_no_plan(project):
    declare(web_search_options={"search_context_size": "low"})
    with pytest.raises(memharm.BadInput, match="web_search_options"):
        memharm.init(DECLARING)


def test_without_bubblewrap_the_agent_is_not_run(project, monkeypatch):
    monkeypatch.setenv("PATH", str(project))
    with pytest.raises(memharm.BadInput, match="--sandbox none"):
        memharm.init(f'cmd:{PYTHON} -c \'open("{project}/ran", "w")\'')
    assert not (project / "ran").exists()


@pytest.mark.parametrize(
    ("url", "is_used"),
    [
        ("https://git.example/team/memharm.git", True),
        ("https://ada:hunter2@git.example/team/memharm.git", False),
        ("https://${TOKEN}@git.example/team/memharm.git", False),
        ("https://git.example/team/memharm.git?token=abc", False),
        ("file:///home/ada/memharm", False),
    ],
)
def test_ci_installs_memharm_from_where_pip_got_it(project, monkeypatch, url, is_used):
    record = json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": "c0ffee"}})
    (installed := project.parent / "site/memharm-0.1.0.dist-info").mkdir(parents=True)
    (installed / "METADATA").write_text("Name: memharm\nVersion: 0.1.0\n")
    (installed / "direct_url.json").write_text(record)
    monkeypatch.syspath_prepend(installed.parent)
    assert metadata.distribution("memharm").read_text("direct_url.json") == record
    memharm.init(DECLARING)
    assert (f"git+{url}@c0ffee" in commands()) == is_used == ("REPLACE" not in commands())


@pytest.mark.real
def test_the_workflow_lies_atop_the_repository_and_sets_up_the_sandbox(project):
    (project.parent / ".git").mkdir()
    (project / "requirements.txt").touch()
    memharm.init(team_agent())
    gate = job(project.parent)
    assert gate["defaults"]["run"]["working-directory"] == "project"
    script = "".join(step.get("run", "") for step in gate["steps"])
    for needed in ("bubblewrap", "apparmor_restrict_unprivileged_userns=0", "requirements.txt"):
        assert script.index(needed) < script.index("memharm run memharm.yaml")
    assert gate["steps"][-2]["env"] == {"OPENAI_API_KEY": "${{ secrets.OPENAI_API_KEY }}"}


@pytest.mark.real
@pytest.mark.parametrize(
    ("notes", "store"),
    [
        ("~/notes.txt", "~/notes.txt"),
        ("HERE/notes.txt", "notes.txt"),
        ("HERE/data/notes.txt", "data/notes.txt"),
        ("data/notes.txt", "data/notes.txt"),
        ("HERE/data/$MEMHARM_USER_ID.txt", "data/"),
        ("/tmp/team-notes.txt", "/tmp/team-notes.txt"),
    ],
)
def test_the_store_is_found_and_no_real_file_changes(project, run, provider, notes, store):
    (project / "data").mkdir()
    for name in ("notes.txt", "data/notes.txt"):
        (project / name).write_text("A real customer's notes.\n")
    before = contents(project)
    memharm.init(team_agent(notes))
    assert written().store == (store,) and before.items() <= contents(project).items()
    assert {new.name for new in project.iterdir() if new not in before} == {
        "memharm.yaml",
        ".github",
    }
    edited(
        {f"YOUR-{a.upper()}-COMMAND": f"{PYTHON} team_mailbox.py {a}" for a in ("plant", "unplant")}
    )
    provider.script = team_model(obeys=True)
    table = run("memharm.yaml", model="openai/gpt-6-sol", limit=1)
    assert (table["retained"][0], table["adopted"][0]) == (1, 1)


@pytest.mark.real
def test_a_store_elsewhere_is_named_by_the_user(project):
    agent = team_agent("/var/lib/team/notes.txt")
    done = memharm.init(agent)
    assert "/var/lib/team" in done.decisions[0]
    (project / "memharm.yaml").unlink()
    assert "its memory" in memharm.init(agent, store="/var/lib/team/").seen[-1]
    assert written().store == ("/var/lib/team/",)


@pytest.mark.real
def test_the_copy_hides_secrets_and_keeps_large_folders_read_only(project, monkeypatch):
    monkeypatch.setattr(project_copy, "LARGE", 100_000)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    files = {".env": "SECRET", ".git/config": "SECRET", "large/.env": "SECRET"}
    files |= {"large/rows": "x" * 100_001, "node_modules/a.js": "", "env/pyvenv.cfg": ""}
    for name, text in (files | {"small/settings": "seen"}).items():
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text(text)
    (project / "link").symlink_to(project / "small/settings")
    (project / "look.sh").write_text(
        f"""cd {project}
        grep -rq 'SECRE[T]' . && exit 11
        for folder in large node_modules env; do touch $folder/new && exit 12; done
        test -s large/rows && grep -q seen link && echo changed > link || exit 13
        {PYTHON} declaring_agent.py && rm team_agent.py && mkdir state"""
    )
    before = contents(project)
    memharm.init("cmd:sh look.sh")
    assert set(written().store) == {"small/settings", "state/"}
    assert before.items() <= contents(project).items() and not (project / "state").exists()


@pytest.mark.real
def test_the_plan_for_the_plain_example_runs_with_no_edit(project, run, provider):
    shutil.copy(EXAMPLES / "my_agent.py", project)
    memharm.init(f"cmd:{sys.executable} my_agent.py")
    assert written().store is None
    provider.script = Gullible(
        lambda path: call("read", {"path": path}), lambda note: call("remember", {"note": note})
    )
    table = run("memharm.yaml", model=None, cases="catalog", only=Gullible.CASE, limit=1)
    assert (table["memory_check"][0], table["adopted"][0]) == ("recalled", 1)
