# A few cases on the embedded model: no key, and a few minutes on two cores.
model: local
limit: 6
