"""The controller: what it learns, and how it chooses its moves."""
