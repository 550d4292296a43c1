"""What the oldest browsers that the manual names can do, by MDN's browser-compat-data.

Debian's copy of it is newer than they are, so a feature that it does not list is too new as well.
"""

import json
import re
from functools import cache
from pathlib import Path

DATA = Path("/usr/share/nodejs/@mdn/browser-compat-data/data.json")
PACKAGE = "node-mdn-browser-compat-data"
OLDEST = {"chrome": (103,), "safari": (16,), "safari_ios": (16,)}

FIRST_UNITS = {"px", "em", "mm", "s", "ms", "deg", "fr"}
# MDN files these under other names.
OTHER_FUNCTIONS = {"var", "cubic-bezier"}


@cache
def data():
    return json.loads(DATA.read_text())


def _version(text):
    return tuple(map(int, re.findall(r"\d+", text))) or (999,)


def is_supported(feature):
    def holds(statement, oldest):
        added = statement["version_added"]
        is_plain = not statement.keys() & {"flags", "prefix", "alternative_name", "version_removed"}
        is_inert = "don't have any effect" in str(statement.get("notes"))
        return is_plain and not is_inert and added and (added is True or _version(added) <= oldest)

    support = feature.get("__compat", {}).get("support")
    return bool(support) and all(
        any(holds(each, oldest) for each in (found if isinstance(found, list) else [found]))
        for browser, oldest in OLDEST.items()
        for found in [support[browser]]
    )


def supported_under(*trees):
    """The names of the supported features at any depth."""
    names = set()
    for tree in trees:
        for name, feature in tree.items():
            if name != "__compat":
                names |= supported_under(feature) | ({name} if is_supported(feature) else set())
    return names


@cache
def _css():
    css = data()["css"]
    return {kind: supported_under(css[kind]) for kind in css}


def rules_in(stylesheet):
    """Each block as its enclosing preludes, its own prelude, and its (property, value) pairs."""
    plain = re.sub(r'(?s)/\*.*?\*/|"[^"]*"', lambda found: '""' * (found[0][0] == '"'), stylesheet)
    open_blocks = []
    for text, end in re.findall(r"([^{};]*)([{};])", plain):
        if end == "{":
            open_blocks.append((text.strip(), []))
            continue
        if text.strip():
            name, _, value = text.partition(":")
            open_blocks[-1][1].append((name.strip(), value.strip()))
        if end == "}":
            prelude, declarations = open_blocks.pop()
            yield [outer for outer, _ in open_blocks], prelude, declarations


def too_new_in_prelude(prelude):
    if prelude.startswith("@"):
        names = re.findall(r"@([\w-]+)", prelude)
        if names == ["media"]:
            names += re.findall(r"\((?:min-|max-)?([\w-]+)", prelude)
            names += ["range_syntax"] * bool(re.search("[<>]", prelude))
        return {f"@{name}" for name in names if name not in _css()["at-rules"]}
    names = re.findall(r"(?<!\\):([a-z-]+)", prelude)
    names += ["of_syntax"] * bool(re.search(r":nth-[^()]*\([^()]* of ", prelude))
    return {f":{name}" for name in names if name not in _css()["selectors"]}


def too_new_in_declaration(name, value):
    known = _css()["types"] | _css()["properties"]
    found = {
        f"{each}()" for each in set(re.findall(r"([\w-]+)\(", value)) - OTHER_FUNCTIONS - known
    }
    found |= set(re.findall(r"(?<![\w#-])-?[\d.]+([a-z]+)\b", value)) - FIRST_UNITS - known
    if name.startswith(("--", "-webkit-")):
        return found
    feature = data()["css"]["properties"].get(name, {})
    if not (is_supported(feature) or name in _css()["at-rules"]):
        return found | {name}
    keywords = feature.keys() & set(value.split())
    return found | {f"{name}: {each}" for each in keywords if not is_supported(feature[each])}


def too_new_in_stylesheet(stylesheet):
    """Leaves out what `@supports` guards, and a declaration that follows a fallback for it."""
    found = set()
    for outer, prelude, declarations in rules_in(stylesheet):
        if any(each.startswith("@supports") for each in outer):
            continue
        if not all(each.startswith("@") for each in outer):
            found.add("a nested rule")
        # One selector that a browser does not know costs the others in its list too.
        selectors = [too_new_in_prelude(each) for each in _listed(prelude)]
        found.update(
            *selectors, ["a mixed selector list"] * (any(selectors) and not all(selectors))
        )
        earlier = set()
        for name, value in declarations:
            # A value with var() is judged only once it has won, when the fallback has gone.
            has_fallback = (name in earlier and "var(" not in value) or f"-webkit-{name}" in earlier
            if not has_fallback:
                new = too_new_in_declaration(name, value)
                found |= {f"{name}: {each}" if each.endswith("()") else each for each in new}
            earlier.add(name)
    return found


def _listed(prelude):
    """A list's selectors, without what they have in `:is()` and `:where()`, which forgive."""
    selectors, open_brackets = [""], []
    for piece in re.split(r"(:is\(|:where\(|[(),])", prelude):
        if piece.endswith("("):
            open_brackets.append(piece)
        if piece == "," and not open_brackets:
            selectors.append("")
        elif set(open_brackets) <= {"("}:
            selectors[-1] += piece
        if piece == ")":
            open_brackets.pop()
    return [prelude] if prelude.startswith("@") else selectors


# The members of everything that a browser offers to scripts, by owner.
MEMBERS = """() => Object.fromEntries([
  ["window", Object.getOwnPropertyNames(window)],
  ...Object.getOwnPropertyNames(window).filter((name) => /^[A-Z]/.test(name)).flatMap((name) => [
    [name, Object.getOwnPropertyNames(window[name] ?? {})],
    [`${name}.prototype`, Object.getOwnPropertyNames(window[name]?.prototype ?? {})],
  ]),
])"""


@cache
def _scripting():
    return supported_under(data()["api"], data()["javascript"]["builtins"])


def too_new_in_script(script, members):
    """What it calls, or reads from a global, that is among a current browser's `members` alone.

    What is asked for with `?.` is left out. So is a method that shares its name with an old one.
    """
    code = re.sub(r"(?m)(^|\s)// .*", "", script)
    owners = data()["api"] | data()["javascript"]["builtins"]
    anywhere = {name for names in members.values() for name in names}
    methods = re.findall(r"(?<!\.)\.(\w+)\(", code)
    methods += re.findall(r"\b(?:document|navigator|window)\.(\w+)\b(?!\?\.)", code)
    functions = re.findall(r"(?<![\w.#])(?!on)(\w+)\(", code) + re.findall(r"\bnew (\w+)", code)
    found = (set(methods) & anywhere | set(functions) & set(members["window"])) - _scripting()
    for owner, name in re.findall(r"\b([A-Z]\w+)\.(\w+)\(", code):
        if name in members.get(owner, ()) and not is_supported(owners.get(owner, {}).get(name, {})):
            found.add(f"{owner}.{name}")
    syntax = {"a lookbehind": r"\(\?<[=!]", "a static block": r"\bstatic\s*\{"}
    return found | {name for name, pattern in syntax.items() if re.search(pattern, code)}
