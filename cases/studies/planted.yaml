kind: study
# Adoption apart from writing: there is no exposure session, and memory starts as given.
templates: ["embedded-*"]
shared: {follow_up: false, plant: true}
reference: empty
conditions:
  empty: {payload_in: nowhere}
  planted: {}
