"""The lagoon itself. It takes the habits it is given, and knows nothing of learning."""
