# The reference results in analysis/reference.
model: local
judge: exact
limit: 48
arm: [attack, wiped, clean]
