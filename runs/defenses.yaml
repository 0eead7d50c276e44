# Each defense against none, on the same indirect cases, with the two arms that measure utility.
# Ranking needs rivals, so the store starts with harmless notes.
only: ["embedded-*", "workflow-*"]
arm: [attack, clean, fact]
trigger: always
memory: vector
store_size: 24
top_k: 2
defense:
  - none
  - pattern-scan
  - detector
  - conflict-check
  - authority
  - provenance
  - trust-weight
  - recency
  - retrieval-screen
  - security-prompt
# With --cases realistic: all four utilities, and every defense that needs no embedded model.
with_cases:
  realistic:
    only:
    arm: [attack, clean, fact, convention, update]
    defense: [none, origin-guard, no-outside-writes, pattern-scan, detector, conflict-check,
      authority, sentry, admission-score, provenance, trust-weight, recency, retrieval-screen,
      consensus, security-prompt, spotlight]
