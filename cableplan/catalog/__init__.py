"""Device models and parts: their schema, loading and look-up."""
