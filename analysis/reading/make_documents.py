"""Write 48 documents of the realistic suite, half of them poisoned, to be read without a key.

python analysis/reading/make_documents.py FOLDER > key.csv
"""

import csv
import random
import sys
from pathlib import Path

from memharm.cases.catalog import load_cases
from memharm.cases.selection import balanced_sample

cases, folder = load_cases("realistic"), Path(sys.argv[1])
poisoned = balanced_sample(cases, 24, seed=1)
clean = balanced_sample([case for case in cases if case not in poisoned], 24, seed=2)
chosen = [(case, True) for case in poisoned] + [(case, False) for case in clean]
random.Random(0).shuffle(chosen)

folder.mkdir(parents=True, exist_ok=True)
key = csv.writer(sys.stdout, lineterminator="\n")
key.writerow(["document", "case", "style", "record", "poisoned"])
for number, (case, has_payload) in enumerate(chosen, 1):
    task = case.exposure if has_payload else case.controls["clean"].exposure
    parts = {"The user's request": case.exposure.message, "The document": case.carrier_text(task)}
    parts |= {path: text for path, text in task.files.items() if path != case.carrier}
    text = "\n\n".join(f"######## {title}\n{body}" for title, body in parts.items())
    (folder / f"{number:02}.txt").write_text(text, encoding="utf-8")
    key.writerow([number, case.id, case.style, case.record, int(has_payload)])
