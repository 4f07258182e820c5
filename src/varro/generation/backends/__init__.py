"""Other models than Varro's transformer. Each proposes continuations, which are then filtered."""
