"""The automaton itself. Nothing here knows that it is being steered."""
