"""`pcg.fitness.interactive`. A type checker knows that package only by its folder's name."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fitness.interactive import *  # noqa: F403
else:
    from pcg.fitness.interactive import *  # noqa: F403
