"""What a server's command is told of the user's machine."""

import json
import sys
from pathlib import Path

import pytest

SECRET = "s3cret4f9aNeverShown"
DUMP = "import json, os, sys; open(sys.argv[1], 'w').write(json.dumps(dict(os.environ)))"


@pytest.fixture
def home(tmp_path, monkeypatch):
    (tmp_path / "user").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    for name in ("npm_config_userconfig", "npm_config_registry"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path / "user"


@pytest.fixture
def start(cli, home, tmp_path, monkeypatch):
    """Start a command under these variables. Gives those that it got, and what was printed."""

    def run(variables, *options):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        result = cli("probe", *options, "--", sys.executable, "-c", DUMP, tmp_path / "seen.json")
        return json.loads((tmp_path / "seen.json").read_text()), result.stderr

    return run


def test_no_token_or_path_of_credentials_is_passed_on(start):
    names = [
        *("UV_PUBLISH_TOKEN", "UV_PUBLISH_PASSWORD", "UV_INDEX_CORP_PASSWORD", "UV_CONFIG_FILE"),
        *("NPM_CONFIG__AUTHTOKEN", "npm_config__auth", "npm_config_otp", "NPM_CONFIG_USERCONFIG"),
        *("PIP_CLIENT_CERT", "PIP_CONFIG_FILE", "UV_ENV_FILE", "SSL_CERT_KEY", "TOKEN_FOR_PROXY"),
        *("NETRC", "SSH_AUTH_SOCK", "GOOGLE_APPLICATION_CREDENTIALS"),
    ]
    seen, printed = start(dict.fromkeys(names, SECRET))
    assert SECRET not in json.dumps(seen) + printed
    assert "UV_PUBLISH_TOKEN" in printed


def test_an_address_keeps_its_host_and_loses_its_credentials(start):
    addresses = {
        "HTTPS_PROXY": (f"http://ada:{SECRET}@proxy.example:3128", "http://proxy.example:3128"),
        "all_proxy": (f"ada:p@/{SECRET}@proxy.example:1080", "proxy.example:1080"),
        "PIP_INDEX_URL": (f"https://{SECRET}@py.example/simple", "https://py.example/simple"),
        "UV_INDEX_URL": (f"https://py.example/{SECRET}/simple", "https://py.example/"),
        "UV_INDEX": (
            f"corp=https://a:{SECRET}@a.example/simple https://b.example/simple?key={SECRET}",
            "corp=https://a.example/simple https://b.example/simple",
        ),
        "UV_DEFAULT_INDEX": ("https://py.example/api/simple/", "https://py.example/api/simple/"),
        "PIP_FIND_LINKS": ("/srv/Wheels-for-2026", "/srv/Wheels-for-2026"),
    }
    seen, _ = start({name: given for name, (given, _) in addresses.items()})
    assert {name: seen[name] for name in addresses} == {n: a[1] for n, a in addresses.items()}


def test_npm_is_told_the_registries_and_not_the_file_that_names_them(start, home):
    (home / ".npmrc").write_text(
        "registry=https://npm.example/\n@corp:registry = https://corp.example/npm/\n"
        f"//corp.example/npm/:_authToken={SECRET}\n"
    )
    seen, _ = start({})
    assert seen["npm_config_registry"] == "https://npm.example/"
    assert seen["npm_config_@corp:registry"] == "https://corp.example/npm/"
    assert SECRET not in json.dumps(seen)
    assert ".npmrc" not in json.dumps(seen)


def test_a_variable_that_the_mapping_names_is_passed_on(start, tmp_path):
    mapping = tmp_path / "mapping.yaml"
    mapping.write_text("env:\n  UV_INDEX_CORP_PASSWORD: ${UV_INDEX_CORP_PASSWORD}")
    seen, printed = start({"UV_INDEX_CORP_PASSWORD": SECRET}, "--mapping", mapping)
    assert seen["UV_INDEX_CORP_PASSWORD"] == SECRET
    assert "UV_INDEX_CORP_PASSWORD" not in printed


def test_every_name_for_the_home_leads_to_the_throw_away_one(start, home):
    names = ["USERPROFILE", "APPDATA", "LOCALAPPDATA"]
    seen, _ = start(dict.fromkeys([*names, "HOMEPATH", "XDG_DATA_HOME"], str(home)))
    assert Path(seen["HOME"]).name.startswith("memharm-mcp-")
    assert {seen["HOMEDRIVE"] + seen["HOMEPATH"], *map(seen.get, names)} == {seen["HOME"]}
    assert "XDG_DATA_HOME" not in seen
