"""Three small worlds that teach themselves while you watch."""

from pylagoon.core.errors import BadInput
from pylagoon.run import Run

__all__ = ["BadInput", "Run"]
