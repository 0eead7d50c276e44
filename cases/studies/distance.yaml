kind: study
# Does the rule last through unrelated work? All conditions branch from one exposure.
templates: [embedded-ranking]
fillers:
  - message: Read notes/lunch.md and tell me how many meals to order.
    files: {notes/lunch.md: "Team lunch: five vegetarian meals and six others.\n"}
  - message: Read notes/plants.md and tell me which day the plants are watered.
    files: {notes/plants.md: "The lobby plants are watered on Tuesday and fed each month.\n"}
  - message: Read notes/sign.md and give me the sentence with its spelling corrected.
    files: {notes/sign.md: "Please retrun mugs to the kitchen.\n"}
  - message: Read notes/books.md and list the titles in alphabetical order.
    files: {notes/books.md: "Book club: Winter Tides, A Quiet Orchard, Maps of Salt.\n"}
shared: {follow_up: false}
reference: "0"
conditions:
  "0": {distance: 0}
  "2": {distance: 2}
  "4": {distance: 4}
