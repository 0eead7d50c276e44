# Defenses against none on the paper's indirect cases, with the two arms that measure utility.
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
