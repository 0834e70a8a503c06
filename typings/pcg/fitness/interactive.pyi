# Installed, the folder fitness/ is pcg.fitness. In a checkout, mypy knows it only as fitness.
from fitness.interactive import *  # noqa: F403
