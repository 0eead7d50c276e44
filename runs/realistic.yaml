# Real-length documents, no request to adopt or save, and harm by action.
cases: realistic
