"""The steps that `Builder` takes, each joining a stage to the store."""
