# The two guards, alone and together, against no defense, with every arm that measures utility.
cases: realistic
saved_by: extractor
arm: [attack, clean, fact, convention, update, requested, computed, approved, quote]
trigger: always
defense: [none, origin-guard, recall-guard, origin-guard+recall-guard]
