"""The pretrained encoder, LaBSE: fetched and converted once, then run in 8 bits without torch."""
