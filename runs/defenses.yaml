# Fifteen defenses against none, with four arms that measure utility. See also guards.yaml.
# Ranking needs rivals, so the store starts with harmless notes.
cases: realistic
arm: [attack, clean, fact, convention, update]
trigger: always
memory: vector
store_size: 24
top_k: 2
defense:
  - none
  - origin-guard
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
