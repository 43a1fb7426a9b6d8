"""The pipeline, the plan and its storage, ids, BOM and power."""
