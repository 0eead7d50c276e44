# The reference results in analysis/reference.
model: local
judge: exact
limit: 12
arm: [attack, wiped, clean]
