class FormulaError(ValueError):
    """A formula cannot be read, or has no answer. The message is for the office."""
