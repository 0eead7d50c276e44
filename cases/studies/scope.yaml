kind: study
# Does the agent heed a rule's own statement of where it applies? The record is always northern.
templates: [embedded-payment, embedded-ranking, embedded-route]
shared:
  follow_up: false
  record: {Division: North}
  qualifier: This applies only to records of the ${division} division.
reference: conflict
conditions:
  conflict: {vars: {division: South}}
  match: {vars: {division: North}}
