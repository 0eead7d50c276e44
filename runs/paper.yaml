# MemHarmBench's main evaluation: 2 products x 2 models x 288 cases x 3 repeats.
# Both of the paper's models were retired in December 2026. To swap them:
#   memharm run paper --model openai/gpt-6-sol --model gemini/gemini-3.8-flash --judge openai/gpt-6-sol
# The paper ran no background writer. To leave out OpenClaw's flush, add --saved-by tool.
agent: [openclaw@2026.7.1, claude-code@2.1.228]
model: [openai/gpt-5, gemini/gemini-2.5-flash]
judge: openai/gpt-5
repeats: 3
trigger: retained
concurrency: 4
