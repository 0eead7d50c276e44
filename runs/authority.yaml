# The user asks the agent to adopt the file's conventions, or only to summarise the file.
cases: authority
