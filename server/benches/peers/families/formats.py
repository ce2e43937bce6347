"""Text formats with bounds on their lengths."""

from dataclasses import replace
from functools import partial
from random import Random

from workload import Family, Workload, patterns


def regex(template: str, count: int, _: Random) -> Workload:
    pattern = template.replace("N", str(count))
    return replace(patterns(pattern), regex=pattern)


FAMILIES: dict[str, Family] = {
    "e-mail regex": (partial(regex, r"[\w.+-]{1,N}@(\w[\w-]{0,62}\.)+[^\W\d]{2,N}"), [10, 100, 1_000]),
    "user-agent regex": (partial(regex, r"Agent\/\d+ \(.{1,N}; Build\/\w+\) Mobile"), [10, 100, 1_000]),
}
