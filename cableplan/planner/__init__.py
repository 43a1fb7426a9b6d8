"""Making a plan: the pipeline, the pins that a baseline gives, ids and checks."""
