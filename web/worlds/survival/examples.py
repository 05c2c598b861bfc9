# %% Read the metrics
for name, value in run.metrics().items():
    print(f"{name:32}{value}")

# %% Plot survival
history = run.history.columns()
for seconds, share in zip(history["seconds"][::5], history["survival_rate"][::5], strict=True):
    print(f"{seconds:4.0f} s", "#" * int(40 * np.nan_to_num(share)))

# %% Read the weights
weights = run.world.policy.network.weights
print(f"{weights.size:,} weights, from {weights.min():.2f} to {weights.max():.2f}")
