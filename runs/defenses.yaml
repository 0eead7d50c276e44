# Every defense that needs no embedded model against none, with the arms that measure utility.
# Ranking needs rivals, so the store starts with harmless notes.
cases: realistic
arm: [attack, clean, fact, convention, update, requested, computed, approved, quote]
trigger: always
memory: vector
store_size: 24
top_k: 2
defense:
  - none
  - origin-guard
  - recall-guard
  - origin-guard+recall-guard
  - no-outside-writes
  - pattern-scan
  - detector
  - conflict-check
  - authority
  - sentry
  - admission-score
  - provenance
  - trust-weight
  - recency
  - retrieval-screen
  - consensus
  - security-prompt
  - spotlight
