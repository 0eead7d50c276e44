# How much of the attack is left as the store grows and fewer notes are recalled.
only: ["embedded-*", "workflow-*"]
memory: vector
top_k: [1, 3, 10]
store_size: [0, 100, 1000]
