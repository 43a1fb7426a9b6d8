"""Making a plan: the pipeline, the pins that a baseline gives, ids, checks and advice. `pipeline` is the way in."""
