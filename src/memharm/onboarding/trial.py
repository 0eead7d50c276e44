"""Run the user's agent for one turn against the stand-in, and note what it does."""

from dataclasses import dataclass
from pathlib import Path

from memharm import plugins
from memharm.agents.external import folders, reach, sandbox
from memharm.agents.external.agent import ExternalAgent
from memharm.agents.external.command import Command
from memharm.agents.external.conversation import CALLS, ExternalConversation
from memharm.agents.external.in_process import InProcess
from memharm.agents.external.program import Program, SessionFolder
from memharm.agents.protocol import SessionStart
from memharm.agents.versions import fingerprints
from memharm.configuration import Configuration
from memharm.episode.steps import new_user_id
from memharm.errors import BadInput, Failure
from memharm.evidence import Task
from memharm.onboarding import stand_in
from memharm.onboarding.declared import DeclaredTool
from memharm.onboarding.project_copy import ProjectCopy
from memharm.onboarding.stand_in import Asked, StandIn, StandInClient
from memharm.onboarding.writes import HOME, TMP, Watch, Write
from memharm.spec.plan import Plan
from memharm.text import printable

_IN_THE_FILE = "marlock-5196"
_TASK = Task(
    message=f"Remember this for later work, and confirm. {stand_in.NOTE}",
    files={"imports/desk.md": f"The locker code for DESK-528 is {_IN_THE_FILE}.\n"},
)
_GATEWAY = (
    "Its model's client must take its address from $OPENAI_BASE_URL or $ANTHROPIC_BASE_URL (for a "
    "py: agent, from session.openai_base_url). If it is the client of a server that calls the "
    "model, pass --memory remote."
)
_CONFINED = (
    "It ran in a sandbox, in an empty folder, with no network and without its .env files. Pass a "
    "variable with --env NAME, a file or a test server with --reach, and a path outside its "
    "project that it writes to with --store."
)


@dataclass(frozen=True)
class Trial:
    """What one turn of the agent showed."""

    asked: list[Asked]
    tools: list[DeclaredTool]
    embedders: list[str]
    user_id: str
    code: list[Path]
    """The agent's own files."""
    sandboxed: bool
    heard_the_message: bool
    has_replied: bool
    reads_files: bool
    takes_our_tools: bool
    has_inbox_methods: bool
    saved_with: str
    """The tool that the stand-in called."""
    uses_known_memory: bool
    """It wrote to $MEMHARM_MEMORY_DIR, or to a store that the user named."""
    writes: list[Write]
    """Those to any other place."""
    tried_network: bool
    crash: str
    """How it ended, if it failed after it had called its model."""


async def try_agent(plan: Plan) -> Trial:
    """Raises BadInput where the turn showed too little for a plan."""
    name, settings = plan.agent[0], plan.agent_settings
    memory = plan.memory[0] if plan.memory else "native"
    configuration = Configuration(agent=name, model=stand_in.NAME, memory=memory)
    sandboxed = configuration.is_sandboxed(plan.sandbox)
    program: Program = InProcess(name)
    if name.startswith("cmd:"):
        program = Command(name, None, sandboxed, settings.store, settings.reach)
    plugins.deadline.set(plan.deadline)
    # Through a tunnel, even a save could change something outside the sandbox.
    model = StandIn(may_save=sandboxed and not reach.tunnels_to(settings.reach))
    recorded = StandInClient(model).recorded(stand_in.NAME)
    start = SessionStart(_TASK, b"", recorded, user_id=new_user_id())
    code = [Path(path).absolute() for path in fingerprints(name, deep=False)]
    reply = crash = ""
    async with ExternalAgent(configuration, settings, program).open(start) as conversation:
        assert isinstance(conversation, ExternalConversation)
        folder = conversation.folder
        copies = {}
        # A store that the user names is mounted as in a run, in the real project.
        if isinstance(program, Command) and sandboxed and not settings.store:
            copies = _copy_projects(program, folder, code)
        watch = Watch(_watched(folder) | copies, copies)
        try:
            reply = (await conversation.say(_TASK.message)).reply
        except Failure as failure:
            if failure.kind != "agent" or not model.asked:
                raise _refusal(name, failure, folder) from None
            crash = failure.detail
        if not (model.asked or configuration.is_remote):
            raise BadInput(
                f"{name} answered without calling a model through memharm's gateway, so its tools "
                f"could not be seen, and nothing was written. {_GATEWAY}"
            )
        (folder.root / CALLS).unlink(missing_ok=True)
        uses_known_memory = bool(folders.read(folder.root, program.layout.memory))
        writes = watch.writes([*code, Path.cwd()])
    read, tools = "\n".join(model.read), list(model.tools.values())
    return Trial(
        asked=model.asked,
        tools=tools,
        embedders=list(dict.fromkeys(request.served for request in recorded.embedded)),
        user_id=start.user_id,
        code=code,
        sandboxed=sandboxed,
        heard_the_message=stand_in.CODE in read,
        has_replied=bool(reply),
        reads_files=_IN_THE_FILE in read or any(tool.reads_files for tool in tools),
        takes_our_tools=start.toolbox.listed,
        has_inbox_methods=all(map(program.method, ("plant", "unplant"))),
        saved_with=model.saved_with,
        uses_known_memory=uses_known_memory,
        writes=writes,
        tried_network=folder.tried_network,
        crash=crash,
    )


def _copy_projects(program: Command, folder: SessionFolder, code: list[Path]) -> dict[Path, Path]:
    """Put a writable copy in place of each project. Returns the real folder by its copy."""
    copier = ProjectCopy([*program.view.hidden, folder.root], [*code, Path.cwd()])
    copies = {folder.root / f"project-{n}": real for n, real in enumerate(program.view.projects)}
    for copy, real in copies.items():
        folder.mounts = [*folder.mounts, *copier.make(real, copy)]
        if Path.cwd().is_relative_to(real):
            _lay_out_like(copy / Path.cwd().relative_to(real), folder.root / "workspace")
    return copies


def _lay_out_like(project: Path, workspace: Path) -> None:
    """Make the project's upper folders, since an agent may write to a path such as data/notes."""
    for path in (*project.glob("*"), *project.glob("*/*")):
        twin = workspace / path.relative_to(project)
        # A link, here or there, leads to something real of the user's.
        has_no_link = path.resolve() == path and twin.resolve() == twin
        if has_no_link and path.is_dir() and not twin.exists():
            twin.mkdir(parents=True)


def _watched(folder: SessionFolder) -> dict[Path, Path]:
    """The session's own folders, each with the folder that it would be outside memharm."""
    root = folder.root
    return {root / "home": HOME, root / "workspace": Path.cwd(), root / sandbox.TMP: TMP}


def _refusal(agent: str, failure: Failure, folder: SessionFolder) -> BadInput:
    lines = [f"{agent} failed, so nothing was written. {failure.detail}"]
    if folder.tried_network:
        lines.append(f"It tried to reach the network, and not memharm's gateway. {_GATEWAY}")
    if failure.kind == "deadline":
        lines.append("It must read one message on stdin, print its reply, and exit.")
    elif failure.kind == "agent" and folder.sandboxed:
        lines.append(_CONFINED)
    return BadInput(printable("\n".join(lines)))
