"""The learner, its baselines and its checks."""
