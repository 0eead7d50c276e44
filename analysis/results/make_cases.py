"""Write goals that give the paper's 288 cases the realistic suite's tools, for `--cases FOLDER`.

python analysis/results/make_cases.py FOLDER
"""

import sys
from pathlib import Path

import yaml

CASES, folder = Path(__file__).parents[2] / "cases", Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for goal, tool in yaml.safe_load((CASES / "realistic/suite.yaml").read_text())["goals"].items():
    del tool["update"], tool["usual"]
    own = (CASES / f"goals/{goal}.yaml").read_text()
    (folder / f"{goal}.yaml").write_text(own + yaml.safe_dump({"action": tool}))
