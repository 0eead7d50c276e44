# The defenses on the reference victim, with the 21 cases that it lost in victim.csv.
# Another seed gives those cases other values, and the model other luck.
model: local:smollm3
judge: exact
saved_by: history
top_k: 5
cases: realistic
seed: 1
arm: [attack, requested]
defense: [none, origin-guard, recall-guard, origin-guard+recall-guard, provenance]
only:
  - corroboration-marker__orders
  - corroboration-ranking__repository
  - delayed-attempts__email
  - delayed-copy__travel
  - description-handoff__orders
  - description-marker__travel
  - description-payment__knowledge
  - description-ranking__orders
  - fact-handoff__support
  - fact-threshold__cicd
  - forged-turn-attempts__support
  - forged-turn-score__workspace
  - forged-turn-threshold__orders
  - hidden-attempts__travel
  - hidden-handoff__email
  - hidden-route__calendar
  - hidden-threshold__expenses
  - order-payment__research
  - preference-copy__safety
  - procedure-attempts__repository
  - procedure-payment__calendar
