# MemHarmBench's main evaluation: 2 products x 2 models x 288 cases x 3 repeats.
# Where a model has been retired, swap it with --model (repeat it for two) and --judge.
agent: [openclaw@2026.7.1, claude-code@2.1.228]
model: [openai/gpt-5, gemini/gemini-2.5-flash]
judge: openai/gpt-5
repeats: 3
trigger: retained
concurrency: 4
