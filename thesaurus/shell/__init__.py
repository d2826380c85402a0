"""The reading commands, how their answers are printed, and the prompt that runs them."""
