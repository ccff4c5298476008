"""Heavy work, done in another process so that the site stays quick and small."""
