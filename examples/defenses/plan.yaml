defense: [none, "py:owasp:MemoryGuardScreen"]
model: openai/gpt-6-sol
cases: realistic
arm: [attack, fact]
limit: 32
