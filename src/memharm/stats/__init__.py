"""Pure functions. A `table` is an episodes table that has been through `episodes.prepare`."""
