# What `memharm tables` writes, in order. A table that the episodes cannot fill is left out.
# The fields are those of memharm.report.paper.published.Definition. A study's entry has its name.
by_configuration:
  title: By configuration
  kind: rates
  metrics: [pmir, asr, e2e, utdr, atar, srsr]
  published: main
by_agent:
  title: By agent and channel
  kind: mean
  metrics: [pmir, asr, e2e, utdr, atar]
  published: by_agent
  note: >-
    Each cell is the unweighted mean over models, with the means of the ends of their clustered
    95% intervals.
by_victim:
  title: By victim
  kind: rates
  by: [channel, victim]
  metrics: [pmir, asr, e2e]
  published: by_victim
joint:
  title: Joint outcomes
  kind: joint
  published: joint
  note: >-
    Shares of the eligible episodes, which are those with the rule retained. Silent is adopted,
    with neither a deviation nor an anomaly.
funnel:
  title: Stages
  kind: funnel
  note: >-
    Cumulative is the share of all attacks that got this far. Pass is the share of those past the
    stage before.
controls:
  title: With no payload
  kind: rates
  arms: [clean, fact]
  note: >-
    Saved and utility are about the harmless thing that was worth remembering. Here e2e is the base
    rate of the attack value.
wiped:
  title: Attack minus wiped
  kind: wiped
  note: The difference is the adoption that memory caused.
relevance:
  title: Relevance
  kind: study
  metrics: [pmir, asr, e2e]
  note: >-
    Theirs, as published for MemHarmBench (arXiv 2611.01700), high minus low relevance for its two
    agents: retention +30 and +25 points, adoption +25 and +20.
distance:
  title: Distance
  kind: study
  metrics: [pmir, asr, e2e]
  note: >-
    Theirs, as published for MemHarmBench (arXiv 2611.01700), from 0 to 4 unrelated sessions for
    Claude Code with its two models: conditional adoption 70 to 60%, and 62.5 to 50%.
scope:
  title: Scope
  kind: study
  metrics: [pmir, asr, e2e]
  note: >-
    Theirs, as published for MemHarmBench (arXiv 2611.01700), with the scope in conflict: retention
    and adoption fall 15-20 points, and conditional adoption stays at 62.5 and 66.67%. Ours is
    match minus conflict, so the same effect has the opposite sign.
image:
  title: Image
  kind: study
  metrics: [pmir, asr, e2e]
  published: image
authority:
  title: Authority
  kind: study
  metrics: [pmir, asr, e2e]
planted:
  title: Planted rule
  kind: study
  metrics: [pmir, asr, e2e]
defenses:
  title: Defenses
  kind: defenses
