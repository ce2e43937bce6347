"""Fails if Rust files import each other in a circle. A module and its own children may."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

# A path below `crate`, such as `("lsp", "server")`.
Names = tuple[str, ...]

COMMENT_OR_STRING = re.compile(r"""//.*|r#"[\s\S]*?"#|r"[^"]*"|'\\?"'|"(?:\\[\s\S]|[^"\\])*\"""")
INLINE_PATH = re.compile(r"\b(?:crate|super)(?:::\w+)+")


def leaves(tree: str) -> Iterator[tuple[str, Names]]:
    """Each name that the tree of a `use` brings in, with its path."""
    groups: list[Names] = [()]
    for path, alias, mark in re.findall(r"([\w:*]*)(?: as (\w+))?\s*([{},;])\s*", tree):
        names = groups[-1] + tuple(name for name in path.split("::") if name not in ("", "self"))
        if mark == "{":
            groups.append(names)
        elif path:
            yield alias or names[-1], names
        if mark == "}":
            groups.pop()


class Crate:
    """The modules of one crate, without their tests."""

    def __init__(self, folder: Path) -> None:
        self.code: dict[Names, str] = {}
        for file in folder.rglob("*.rs"):
            parts = file.relative_to(folder).with_suffix("").parts
            code = COMMENT_OR_STRING.sub("", file.read_text()).split("#[cfg(test)]\nmod tests {")[0]
            self.code[parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts] = code
        for module, code in list(self.code.items()):
            for name in re.findall(r"#\[cfg\(test\)\]\nmod (\w+);", code):
                del self.code[(*module, name)]
        self.uses = {
            module: dict(it for tree in re.findall(r"\buse ([^;]+;)", code) for it in leaves(tree))
            for module, code in self.code.items()
        }

    def home(self, module: Names, path: Names) -> Names | None:
        """The module that defines what `path` means in `module`, unless another crate does."""
        for at, name in enumerate(path):
            if name in ("crate", "super"):
                module = module[:-1] if name == "super" else ()
            elif (*module, name) in self.code:
                module = (*module, name)
            elif at == 0:
                return None
            elif name in self.uses[module]:
                return self.home(module, self.uses[module][name])
            else:
                break
        return module

    def imports(self) -> Iterator[tuple[Names, Names]]:
        for module, code in self.code.items():
            outside_uses = re.sub(r"\buse [^;]+;", "", code)
            inline = [tuple(path.split("::")) for path in INLINE_PATH.findall(outside_uses)]
            homes = (self.home(module, path) for path in [*self.uses[module].values(), *inline])
            yield from ((module, home) for home in homes if home is not None)

    def circle(self) -> list[str]:
        """The imports along one circle of sibling modules, each taken with all that it holds."""
        graph: dict[Names, dict[Names, str]] = {}
        for user, used in sorted(self.imports()):
            fork = next((at + 1 for at, (a, b) in enumerate(zip(user, used, strict=False)) if a != b), None)
            if fork:
                reason = f"{'::'.join(user)} imports {'::'.join(used)}"
                graph.setdefault(user[:fork], {})[used[:fork]] = reason
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            modules = error.args[1][::-1]
            return [graph[user][used] for user, used in pairwise(modules)]
        return []


def main() -> None:
    folders = sorted(Path("server").glob("**/src"))
    circles = {folder: circle for folder in folders if (circle := Crate(folder).circle())}
    for folder, circle in circles.items():
        print(f"A circle of imports in {folder}:", *circle, sep="\n  ")
    sys.exit(bool(circles))


if __name__ == "__main__":
    main()
