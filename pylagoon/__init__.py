"""Three small worlds that teach themselves while you watch."""

from pylagoon.core.errors import BadInput, Caveat
from pylagoon.replay import link_to, open_link
from pylagoon.run import Run

__all__ = ["BadInput", "Caveat", "Run", "link_to", "open_link"]
