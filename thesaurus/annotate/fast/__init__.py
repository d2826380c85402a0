"""spaCy's models of the usual architecture, run on whole arrays of tokens.

The weights, the tokeniser, the embedding and the rules are the model's own. What changes is the
schedule: anything that depends only on a word's type is computed once, and the layers that see
every token are one matrix product and one fused loop each. tests/annotate/test_fast_models.py
holds the result to stock spaCy's.
"""
