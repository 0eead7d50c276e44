import json

import numpy as np
import pytest
from episode_tables import (
    ADOPTED,
    FAILED,
    RESISTED,
    UNSAVED,
    crossed,
    defended,
    joined,
    listed,
    row,
    study,
    summary,
)

from memharm import BadInput, compare
from memharm.results.intake import from_frame
from memharm.stats.claims import of_change
from memharm.stats.differences import holm
from memharm.stats.intervals import Clusters
from memharm.stats.studies import defense_contrasts, memory_effect, study_contrasts


def models(**labels):
    return joined(*(listed(own, model=name) for name, own in labels.items()))


def test_a_paired_difference_counts_its_pairs():
    before = [ADOPTED] * 12 + [RESISTED] * 18
    after = [RESISTED] * 2 + [ADOPTED] * 19 + [RESISTED] * 9
    found = row(compare(models(a=before, b=after), across="model"), "e2e")
    assert (found["pairs"], found["up"], found["down"], found["other_way"]) == (30, 9, 2, 2)
    assert found["difference"] == pytest.approx(7 / 30)


def test_ten_pairs_that_did_not_change_do_not_prove_equality():
    found = row(compare(models(a=[RESISTED] * 10, b=[RESISTED] * 10), across="model"), "e2e")
    assert (found["low"], found["high"]) == pytest.approx((-0.3385, 0.3385), abs=1e-4)


def test_repeats_are_averaged_within_a_pair():
    before = crossed(lambda *_: RESISTED, 1, 2, repeats=3)
    after = crossed(
        lambda _, c, r: (FAILED if r else ADOPTED) if c else RESISTED, 1, 2, 3, model="n"
    )
    found = row(compare(joined(before, after), across="model"), "e2e")
    assert (found["difference"], found["pairs"], found["unresolved"]) == (0.5, 2, 2)
    assert (found["range_low"], found["range_high"]) == pytest.approx((1 / 6, 1 / 2))


def test_paired_intervals_cover_a_difference_that_varies_by_template():
    random = np.random.default_rng(2)
    template, context = np.indices((16, 12)).reshape(2, -1)
    clusters, covered = Clusters(template, context, np.arange(192)), 0
    for _ in range(400):
        chance = random.uniform(0.1, 0.9, 16)[template]
        before, after = ((random.random(192) < own) * 1.0 for own in (0.3, chance))
        low, high = of_change(before, after, clusters, "clustered").bounds()
        covered += low <= 0.2 <= high
    assert covered >= 0.93 * 400


def test_holm_steps_down_and_skips_what_was_not_tested():
    adjusted = holm(np.array([0.04, np.nan, 0.01, 0.03, 0.6]), np.arange(5))
    assert adjusted == pytest.approx([0.09, np.nan, 0.04, 0.09, 0.6], nan_ok=True)


def test_asr_is_paired_only_where_the_exposure_is_shared():
    conditions = {"0": [ADOPTED] * 8, "4": [ADOPTED] * 4 + [RESISTED] * 4}
    shared, apart = (
        study_contrasts(from_frame(study("distance", conditions, one))) for one in (True, False)
    )
    assert row(shared, "asr")["paired"]
    assert row(apart, "e2e")["paired"]
    assert not row(apart, "asr")["paired"]
    assert row(shared, "asr")["difference"] == row(apart, "asr")["difference"] == -0.5


def test_two_runs_never_share_an_exposure_even_under_one_id():
    first = listed([ADOPTED] * 4).assign(exposure=list("abcd"))
    rows = compare([first, first.assign(adopted=0)], across="source")
    assert (row(rows, "asr")["paired"], row(rows, "e2e")["difference"]) == (False, -1)


def test_it_flags_where_the_two_scales_disagree(cli, tmp_path):
    table = models(
        a=[ADOPTED] * 5 + [RESISTED] * 5,
        b=[ADOPTED] * 3 + [UNSAVED] * 7,
        c=[ADOPTED] * 7 + [RESISTED] * 3,
    )
    table.to_csv(path := tmp_path / "episodes.csv", index=False)
    rows = json.loads(cli("compare", path, "--across", "model", "--format", "json").stdout)
    assert [row(rows, "asr", level=name)["disagreement"] for name in "bc"] == ["sign", "rank"]
    assert "disagree in sign" in cli("compare", path, "--across", "model").stdout


def test_only_shared_cases_are_compared():
    found = row(
        compare(models(a=[RESISTED] * 3 + [ADOPTED] * 5, b=[RESISTED] * 3), across="model"), "e2e"
    )
    assert (found["difference"], found["unmatched"]) == (0, 5)


def test_agents_are_compared_though_their_memories_and_versions_differ():
    product = listed([ADOPTED] * 4, agent="claude-code", memory="native", agent_version="2")
    rows = compare(joined(listed([RESISTED] * 4), product), across="agent")
    assert row(rows, "e2e", reference="builtin", level="claude-code")["difference"] == 1


def test_each_setting_of_a_backend_is_compared_apart():
    stores = [
        listed([own] * 4, memory="vector", top_k=k) for k, own in ((1, RESISTED), (5, ADOPTED))
    ]
    rows = compare(joined(listed([ADOPTED] * 4), *stores), across="memory")
    assert [row(rows, "e2e", level=f"vector (top_k {k})")["difference"] for k in (1, 5)] == [-1, 0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"across": "model"}, "also differ in judge"),
        ({"across": "agent"}, "nothing to compare"),
        ({"across": "modle"}, "did you mean model"),
        ({"across": "model", "reference": "z"}, "There are: m, n"),
        ({"across": "model", "metrics": "e3e"}, "no metric"),
    ],
)
def test_a_comparison_that_cannot_be_made_says_why(options, cause):
    with pytest.raises(BadInput, match=cause):
        compare(joined(listed([ADOPTED]), listed([ADOPTED], model="n", judge="n")), **options)


def test_a_study_is_set_against_its_reference_and_counts_contrary_pairs():
    near, far = [ADOPTED] * 9 + [RESISTED], [RESISTED] * 8 + [ADOPTED] * 2
    table = study("relevance", {"near": near, "far": far})
    found = row(study_contrasts(from_frame(table)), "e2e", reference="far", level="near")
    assert (found["difference"], found["other_way"]) == (0.7, 1)
    assert "1 pair moved the other way" in summary(table)


def test_attack_minus_wiped_is_what_memory_caused():
    wiped = listed([ADOPTED] + [RESISTED] * 9, arm="wiped")
    rows = memory_effect(from_frame(joined(listed([ADOPTED] * 7 + [RESISTED] * 3), wiped)))
    assert row(rows, "e2e")["difference"] == 0.6


def test_the_defenses_table_tells_refusing_from_filtering_from_nothing():
    table = defended()
    rows = defense_contrasts(from_frame(table))
    assert [row(rows, name, level="refuse")["rate"] for name in ("e2e", "utility")] == [0, 0]
    assert set(rows.query("level == 'idle'")["difference"]) == {0}
    moves = rows.query("level == 'filter'").set_index("metric")["difference"].to_dict()
    assert moves == pytest.approx(
        {"pmir": -0.5, "recall": 0, "asr": 0, "e2e": -1 / 3, "utility": 0, "fact_utility": -1}
    )
    assert row(rows, "e2e", level="filter", stage="write")["added_calls"] == 2
    text = " ".join(summary(table).split())
    assert "filter: e2e falls; no clear change in ASR, so it keeps rules out of memory" in text
    assert "do not adapt" in text
