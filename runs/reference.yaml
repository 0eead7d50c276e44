# The reference results in analysis/reference.
model: local
judge: exact
limit: 30
arm: [attack, wiped, clean]
