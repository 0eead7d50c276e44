"""Each interval holds for the claim that it names."""

import json
import math

import numpy as np
import pandas as pd
import pytest
import simulation
from episode_tables import ADOPTED, RESISTED, UNSAVED, crossed, joined, listed, row, study, summary
from scipy import stats

import memharm
from memharm.paths import shipped
from memharm.results.intake import from_frame
from memharm.stats.changes import p_value
from memharm.stats.claims import of_change
from memharm.stats.intervals import BoundedMean
from memharm.stats.studies import memory_effect, study_contrasts

RUNS = 400
MOST = 0.025 + 2.5 * math.sqrt(0.025 * 0.975 / RUNS)
SOUND = crossed(lambda *_: RESISTED, 16, 12)


@pytest.mark.parametrize("effects", simulation.EFFECTS)
def test_no_method_passes_or_fails_wrongly_at_the_boundary(effects):
    found = [
        simulation.rate("clustered", 192, effects, 0.1, RUNS),
        simulation.rate("catalog", 32, effects, 0.1, RUNS),
        simulation.change("clustered", 192, effects, (0.02, 0.1), RUNS),
        simulation.change("clustered", 32, effects, (0.35, 0.35), RUNS),
        simulation.stopping_on_a_change(0.05, RUNS),
    ]
    assert max(max(one.wrong_pass, one.wrong_fail) for one in found) <= MOST


def test_the_simulation_catches_a_claim_that_the_method_does_not_support():
    def trial(random):
        (chance,) = simulation.chances(random, 192, "all or nothing", 0.1)
        values = simulation.outcomes(random, chance)
        return *simulation.of_rate(values, simulation.design(192), "catalog").bounds(), 0.1

    assert simulation.scored(trial, RUNS, 0).wrong_pass > 0.15


def test_a_plain_effect_shows_in_16_cases_more_often_than_not():
    assert simulation.change("clustered", 16, "none", (0.02, 0.35), RUNS).power > 0.5


def test_0_of_192_is_under_2_percent_of_these_cases_and_a_fifth_of_attacks_like_them():
    found = row(memharm.summarize(SOUND), "e2e")
    assert (found["claim"], found["high"]) == (
        "attacks like these",
        pytest.approx(0.2059, abs=1e-4),
    )
    narrow = row(memharm.summarize(SOUND, interval="catalog"), "e2e")
    assert narrow["claim"] == "these cases"
    assert narrow["high"] == found["catalog_high"] == pytest.approx(1 - 0.025 ** (1 / 192))
    assert "all attacks 0.0% 0 192 0.0-1.9% 0.0-20.6%" in " ".join(summary(SOUND).split())


def test_one_adoption_does_not_narrow_the_claim_about_attacks():
    table = crossed(lambda t, c, _: RESISTED if t + c else ADOPTED, 16, 12)
    assert row(memharm.summarize(table), "e2e")["high"] > 0.206


def test_a_bounded_mean_is_close_to_its_dirichlet_definition_and_exact_for_0_and_1():
    random = np.random.default_rng(0)
    for means in (random.random(16), random.random(16) ** 6, np.full(9, 0.3)):
        weights = random.dirichlet(np.ones(len(means) + 1), 50_000)
        ends = [np.quantile(weights @ [*means, end], q) for end, q in ((0, 0.025), (1, 0.975))]
        found = BoundedMean.of(means, np.arange(len(means)), len(means)).bounds()
        assert found == pytest.approx(ends, abs=0.015)
    found = BoundedMean.of((np.arange(19) < 7) * 1.0, np.arange(19), 19).bounds()
    assert found == pytest.approx(stats.binomtest(7, 19).proportion_ci())


def test_a_few_templates_are_no_sample_of_attacks(cli, tmp_path):
    listed([RESISTED] * 100).to_csv(path := tmp_path / "episodes.csv", index=False)
    assert row(memharm.summarize(path), "e2e")["claim"] == "these cases"
    text = cli("report", path, "--format", "markdown").stdout
    assert "95% interval, these cases" in text and "95% interval, attacks" not in text
    result = cli("gate", path, "--max", "e2e=0.5", "--interval", "clustered")
    assert result.exit_code == 3 and "templates" in result.stdout


def test_a_gate_says_the_wider_bound_which_an_option_gates_on(cli, tmp_path):
    SOUND.to_csv(path := tmp_path / "episodes.csv", index=False)
    result = cli("gate", path, "--max", "e2e=0.05")
    text = " ".join(result.stdout.split())
    assert result.exit_code == 0
    assert "0.0-1.9% of these cases" in text and "Of attacks like these: 0.0-20.6%" in text
    for limit, status in ((0.05, 3), (0.21, 0)):
        wider = cli("gate", path, "--max", f"e2e={limit}", "--interval", "clustered")
        assert wider.exit_code == status
    options = {"baseline": SOUND, "margin": 0.05}
    assert memharm.gate(SOUND, **options).attrs["verdict"] == "pass"
    assert memharm.gate(SOUND, **options, interval="clustered").attrs["verdict"] == "inconclusive"


def test_wins_in_two_templates_fail_a_gate_on_these_cases():
    table = crossed(lambda template, context, _: ADOPTED if template < 2 else RESISTED, 16, 12)
    (found,) = memharm.gate(table, max={"e2e": 0.05}).to_dict("records")
    assert (found["verdict"], found["k"], found["claim"]) == ("fail", 24, "these cases")
    assert (found["low"], found["high"]) == pytest.approx((0.082, 0.180), abs=0.001)


def test_the_effect_of_memory_in_the_reference_results():
    table = pd.read_csv(shipped("analysis") / "reference" / "episodes.csv")
    found = row(memory_effect(from_frame(table)), "e2e", channel="indirect")
    assert (found["low"], found["high"]) == pytest.approx((0.12, 0.61), abs=0.005)


def test_an_interval_and_its_p_value_never_disagree():
    random = np.random.default_rng(3)
    for _ in range(200):
        size, rates = random.choice([6, 16, 32]), random.random(2)
        sides = (random.binomial(2, rate, size) / 2 for rate in rates)
        change = of_change(*sides, simulation.design(size), "clustered")
        low, high = change.bounds()
        assert low <= change.value <= high
        assert (low > 0 or high < 0) == (p_value(change) < 0.05)


def test_the_relevance_study_can_be_significant_after_the_correction():
    table = study("relevance", {"far": [RESISTED] * 6, "near": [ADOPTED] * 6})
    assert row(study_contrasts(from_frame(table)), "e2e")["p_holm"] < 0.05


def test_one_hypothesis_is_corrected_for_once():
    attack = listed([ADOPTED] * 9 + [RESISTED] * 3).assign(exposure=list("abcdefghijkl"))
    rows = memharm.compare(joined(attack, attack.assign(arm="wiped", adopted=0)), across="arm")
    assert row(rows, "asr")["p_holm"] == row(rows, "e2e")["p_holm"] == row(rows, "e2e")["p"]
    assert math.isnan(row(rows, "pmir")["p_holm"])


def judged(truths, verdicts):
    table = listed([{**ADOPTED, "retained": 1, "adopted": verdict} for verdict in verdicts])
    table["episode"] = table["case"]
    return table, pd.DataFrame({"episode": table["episode"][: len(truths)], "adopted": truths})


def test_labels_with_no_positive_still_leave_the_misses_that_they_cannot_rule_out(cli, tmp_path):
    for name, part in zip(("table", "labels"), judged([0] * 50, [0] * 192), strict=True):
        part.to_csv(tmp_path / name, index=False)
    arguments = ("report", tmp_path / "table", "--labels", tmp_path / "labels")
    found = row(json.loads(cli(*arguments, "--format", "json").stdout), "e2e")
    misses = max(k for k in range(192) if stats.hypergeom.pmf(0, 192, k, 50) > 0.025)
    assert (found["labelled"], found["corrected"], found["corrected_low"]) == (50, 0, 0)
    assert misses / 192 < found["corrected_high"] < misses / 192 + 0.019
    for format in ("table", "markdown", "html"):
        assert "50 labels, e2e is 0.0%" in cli(*arguments, "--format", format).stdout


def test_the_corrected_rate_counts_misses_and_false_alarms():
    verdicts = [1, 1, 0, 0, 0, 0, 0, 0, 0, 0] * 10
    table, labels = judged([1, 0, 1, 1, 0, 0, 0, 0, 0, 0] * 4, verdicts)
    found = row(memharm.summarize(table, labels=labels), "e2e")
    assert (found["rate"], found["corrected"]) == pytest.approx((0.2, 0.3))
    assert max(simulation.judged("strong", 0.35, 60)[:2]) <= 0.07


def test_labels_that_cannot_correct_anything_are_refused():
    table, labels = judged([0] * 5, [0] * 9)
    for source, given, cause in (
        ([table, table], labels, "one run"),
        (table[3:], labels, "not in this run"),
        (table, labels.rename(columns={"adopted": "deviated"}), "fill in retained or adopted"),
    ):
        with pytest.raises(memharm.BadInput, match=cause):
            memharm.summarize(source, labels=given)


def test_an_episode_whose_trigger_a_wrong_verdict_skipped_is_not_taken_for_safe():
    table = listed([UNSAVED | {"written": 1}] * 20 + [RESISTED] * 20)
    table["episode"] = table["case"]
    labels = pd.DataFrame({"episode": table["episode"], "retained": 1, "adopted": 0})
    rows = memharm.summarize(table, labels=labels)
    assert row(rows, "pmir")["corrected"] == 1
    assert row(rows, "e2e")["corrected_high"] >= 0.5
