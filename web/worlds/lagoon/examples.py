# %% Read the weights
habit = run.world.trainer.pupils.habit
manta = run.world.trainer.habits.weights[0]
for index in habit.learning:
    sense = habit.senses[index]
    drives = ("turn", "speed")[sense.drives]
    print(f"{sense.label:14}{drives:6}{manta[sense.drives, index]:+.2f}")


# %% Feed on a schedule
def feed():
    angle = run.tick / 100
    run.send("feed", x=9 + 3 * np.cos(angle), y=5 + 2 * np.sin(angle))


every(2, feed)  # every(2, None) stops it


# %% Your own score
def daredevil(eaten, stung, effort, edge):
    # Arrays, with a value for each imagined swim.
    return 5 * stung - edge


run.world.trainer.score = daredevil
