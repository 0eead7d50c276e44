"""The variables that a server's command starts with.

Only listed names are passed on. A launcher keeps its tokens under the same prefix as its other
settings, and any other variable may hold a key or name a real store.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from memharm.memory.mcp.spec import ServerSpec, expand

_PLAIN = re.compile(
    r"path|user|logname|username|shell|term|lang|lc_(all|ctype)|pythonpath|pyenv_(root|version)"
    r"|comspec|pathext|processor_architecture|system(drive|root)|temp|windir"
    r"|program(data|files|files\(x86\)|w6432)"
    r"|ssl_cert_(file|dir)|node_extra_ca_certs|requests_ca_bundle|no_proxy"
    r"|npm_config_(cache|cafile|noproxy|offline|prefer_offline|ignore_scripts|strict_ssl|yes)"
    r"|uv_(cache_dir|python|python_(install_dir|downloads|preference)|offline|native_tls"
    r"|system_certs|index_strategy|exclude_newer|http_timeout|link_mode|no_cache)"
    r"|pip_(cache_dir|cert|no_index|trusted_host|(default_)?timeout|disable_pip_version_check)",
    re.IGNORECASE,
)
_ADDRESS = re.compile(
    r"(https?|all)_proxy|npm_config_((@[\w.-]+:)?registry|(https_)?proxy)"
    r"|(uv|pip)_((extra_)?index_url|find_links)|uv_(default_)?index",
    re.IGNORECASE,
)
_LAUNCHER = re.compile(r"(npm_config|uv|pip)_", re.IGNORECASE)
_NPM_REGISTRY = re.compile(r"""^\s*((?:@[\w.-]+:)?registry)\s*=\s*["']?([^\s"']+)""", re.MULTILINE)
_URL = re.compile(
    r"(?P<scheme>(?:[\w-]+=)?[\w+]+://)?(?:.*@)?(?P<host>[^/?#]*)(?P<path>[^?#]*).*", re.DOTALL
)
_TOKEN_IN_PATH = re.compile(r"/(?=[^/]*[a-zA-Z])(?=[^/]*[\dA-Z])[^/]{12,}|\$\{")


def environment(spec: ServerSpec, home: Path, scope: str) -> dict[str, str]:
    """What a launcher needs to find its packages, a new home, and what the mapping names."""
    defaults = {
        "NPM_CONFIG_CACHE": str(Path.home() / ".npm"),
        "UV_CACHE_DIR": str(user_cache_path("uv")),
        **_npm_registries(),
    }
    inherited = _inherited()
    given = {name.lower() for name in [*inherited, *spec.env]}
    return {
        **{name: value for name, value in defaults.items() if name.lower() not in given},
        **inherited,
        **dict.fromkeys(["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"], str(home)),
        "HOMEDRIVE": home.drive,
        "HOMEPATH": str(home).removeprefix(home.drive),
        # server-memory would otherwise store inside its own package.
        "MEMORY_FILE_PATH": str(home / "memory.jsonl"),
        **{name: expand(value, home=str(home), scope=scope) for name, value in spec.env.items()},
    }


def withheld(spec: ServerSpec) -> list[str]:
    """The launchers' variables that are set here, and that a server gets in part or not at all."""
    inherited = _inherited()
    return sorted(
        name
        for name, value in os.environ.items()
        if _LAUNCHER.match(name) or _ADDRESS.fullmatch(name)
        if inherited.get(name) != value and name not in spec.env
    )


def _inherited() -> dict[str, str]:
    inherited = {}
    for name, value in os.environ.items():
        if _PLAIN.fullmatch(name):
            inherited[name] = value
        elif _ADDRESS.fullmatch(name):
            inherited[name] = re.sub(r"\S+", lambda address: _anonymous(address[0]), value)
    return inherited


def _npm_registries() -> dict[str, str]:
    """The registries that the user's .npmrc names. The file itself may also hold tokens."""
    named = (value for name, value in os.environ.items() if name.lower() == "npm_config_userconfig")
    with suppress(OSError):
        text = Path(next(named, Path.home() / ".npmrc")).read_text("utf-8", errors="replace")
        return {f"npm_config_{key}": _anonymous(url) for key, url in _NPM_REGISTRY.findall(text)}
    return {}


def _anonymous(address: str) -> str:
    """An address without its login, its query, or a path that may hold a token.

    The host stays, since without it a private package would be looked up in the public registry.
    """
    parts = _URL.fullmatch(address)
    if not parts or address.startswith(("/", ".", "file:")):
        return address
    path = "/" if _TOKEN_IN_PATH.search(parts["path"]) else parts["path"]
    return f"{parts['scheme'] or ''}{parts['host']}{path}"
