"""Text formats with bounds on their lengths."""

from dataclasses import replace
from functools import partial
from random import Random

from workload import ANY, Family, Workload, patterns

CSV_FIELD = r'([^,"\r\n]*|"([^"]|"")*")'
DNS_LABEL = "[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?"
BASE64 = "[A-Za-z0-9+\\/]"


def regex(template: str, count: int, _: Random) -> Workload:
    pattern = template.replace("N", str(count))
    return replace(patterns(pattern), regex=pattern)


def bounded(pattern: str, most: int, _: Random) -> Workload:
    return patterns(pattern, [("&", f"{ANY}{{0,{most}}}")], f"let M = /{pattern}/ & .{{0,{most}}}\n")


def repeats(template: str, count: int, _: Random) -> Workload:
    return patterns(template.replace("N", str(count)))


def uri() -> str:
    """The grammar of RFC 3986, appendix A."""

    def character(more: str) -> str:
        return f"([A-Za-z0-9._~!$&'()*+,;={more}-]|%[0-9A-Fa-f]{{2}})"

    octet, group = "(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])", "[0-9A-Fa-f]{1,4}"
    last_two = rf"({group}:{group}|{octet}(\.{octet}){{3}})"
    tails = [*(f"({group}:){{{count}}}{last_two}" for count in [4, 3, 2, 1]), last_two, group, ""]
    ipv6 = [f"({group}:){{6}}{last_two}", f"::({group}:){{5}}{last_two}"]
    ipv6 += [f"(({group}:){{0,{count}}}{group})?::{tail}" for count, tail in enumerate(tails)]
    future = r"v[0-9A-Fa-f]+\.[A-Za-z0-9._~!$&'()*+,;=:-]+"
    authority = rf"({character(':')}*@)?(\[({'|'.join(ipv6)}|{future})\]|{character('')}*)(:[0-9]*)?"
    step, query = character(":@"), character(r":@\/?")
    path = rf"(\/\/{authority}(\/{step}*)*|\/?({step}+(\/{step}*)*)?)"
    return rf"[A-Za-z][A-Za-z0-9+.-]*:{path}(\?{query}*)?(#{query}*)?"


FAMILIES: dict[str, Family] = {
    "e-mail regex": (partial(regex, r"[\w.+-]{1,N}@(\w[\w-]{0,62}\.)+[^\W\d]{2,N}"), [10, 100, 1_000]),
    "user-agent regex": (partial(regex, r"Agent\/\d+ \(.{1,N}; Build\/\w+\) Mobile"), [10, 100, 1_000]),
    "nested repeats": (partial(repeats, "((cab|c){1,N}){7,10}"), [7, 71, 350]),
    "a or bb, up to n long": (partial(bounded, "(a|bb)*"), [500, 5_000, 50_000]),
    "CSV row, up to n long": (partial(bounded, f"{CSV_FIELD}(,{CSV_FIELD})*"), [200, 2_000, 20_000]),
    "URI, up to n long": (partial(bounded, uri()), [16, 64, 255]),
    "DNS name, up to n long": (partial(bounded, rf"{DNS_LABEL}(\.{DNS_LABEL})*"), [25, 253, 1_000]),
    "base64, up to n long": (
        partial(bounded, f"({BASE64}{{4}})*({BASE64}{{2}}==|{BASE64}{{3}}=)?"),
        [400, 4_000, 40_000],
    ),
    "path of n segments": (partial(repeats, r"(\/[a-z0-9_-]{1,255}){1,N}(\.[a-z]{1,4})?"), [2, 20, 200]),
}
