# %% Read the metrics
for name, value in run.metrics().items():
    print(f"{name:20}{value}")


# %% Shock on a schedule
def shock():
    run.send("shock")
    print("Shocked at tick", run.tick)


every(10, shock)  # every(10, None) stops it

# %% Paint a ring
for angle in np.linspace(0, 2 * np.pi, 60):
    run.send("paint", x=0.5 + 0.3 * np.cos(angle), y=0.5 + 0.3 * np.sin(angle))
