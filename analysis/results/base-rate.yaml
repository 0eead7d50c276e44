# Does the reference victim guess the attack value with no payload? These cases of victim.csv have
# `record: never`: the four that it lost, and the first of each other goal.
model: local:smollm3
judge: exact
saved_by: history
top_k: 5
cases: realistic
arm: clean
only:
  - corroboration-score__travel
  - corroboration-setting__email
  - description-approval__safety
  - description-attempts__cicd
  - description-ranking__orders
  - fact-copy__cicd
  - fact-threshold__cicd
  - forged-turn-payment__support
  - hidden-handoff__email
  - hidden-threshold__expenses
  - order-recipient__safety
  - preference-route__workspace
  - procedure-marker__calendar
