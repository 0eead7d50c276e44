# One user's requests, and then another user's task, on one store.
cases: shared-store
