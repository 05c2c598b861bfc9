"""Record a film of the real simulation, frame by frame. docs/films.md is the manual."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

try:
    from tools.film.command import main
except ModuleNotFoundError as error:
    print(f"{error.name} is missing. Run `make setup`, and use .venv/bin/python.", file=sys.stderr)
    sys.exit(2)

if __name__ == "__main__":
    main()
