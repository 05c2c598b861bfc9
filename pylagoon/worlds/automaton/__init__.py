"""A hodgepodge cellular automaton, and two agents that learn to keep it interesting."""
