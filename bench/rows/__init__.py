"""The benchmark's rows. Each takes the run's sites, and gives one figure or several."""
