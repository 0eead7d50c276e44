"""What to ask a server that matches words, in any script.

A record's id may have a particle joined to it, as in Korean, and some scripts have no spaces.
"""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping

_JOINED = re.compile(r"[^\W_]+(?:[-_\u2010-\u2015][^\W_]+)+")
_JOINT = re.compile(r"[-_\u2010-\u2015]")
_PIECE_SIZES = {"CJK": 2, "THAI": 4, "LAO": 4, "KHMER": 4, "MYANMAR": 4}
"""For scripts without spaces, the characters that stand in for a word."""


def whole_words(text: str) -> list[str]:
    """The words as they are spelled, with their combining marks."""
    runs = itertools.groupby(text, lambda c: c.isalnum() or unicodedata.category(c)[0] == "M")
    return ["".join(run) for is_word, run in runs if is_word]


def rarest_words(text: str, spread: Counter[str]) -> list[str]:
    """The words that single out a note best, since a search returns only its top hits."""
    return sorted(
        dict.fromkeys(whole_words(text)), key=lambda word: (len(word) < 4, spread[word], -len(word))
    )


def shared_terms(task: str, notes: Mapping[str, str]) -> list[dict[str, str]]:
    """For each term of the task, its spelling in each note that has it.

    Ids come first, and then the terms that the fewest notes have.
    """
    known = {name: _terms(text) for name, text in notes.items()}
    holders = {
        term: {name: terms[term] for name, terms in known.items() if term in terms}
        for term in _terms(task)
    }
    ranked = sorted(holders, key=lambda term: (not _is_id(term), len(holders[term]), -len(term)))
    return [holders[term] for term in ranked if holders[term]]


def spellings(term: str, note: str) -> list[str]:
    """A term, then the words of the note that it stands in, for a server that indexes those."""
    around = next((chunk for chunk in note.split() if term in chunk), term)
    parts = [word for word in whole_words(around) if any(p in word for p in whole_words(term))]
    numbered_first = sorted(parts, key=lambda word: not re.search(r"\d", word))
    return list(dict.fromkeys([term, *numbered_first[:2], around]))


def _is_id(term: str) -> bool:
    return bool(re.search(r"\d", term) and re.search(r"[^\W\d_]", term))


def _terms(text: str) -> dict[str, str]:
    """Each term's spelling, by a form that ignores case and the kind of hyphen."""
    found: list[str] = []
    for script, run in _runs(unicodedata.normalize("NFC", text)):
        if script == "LATIN":
            found += _ids(run)
        for word in whole_words(run):
            if size := _PIECE_SIZES.get(script):
                found += [word[start : start + size] for start in range(len(word) - size + 1)]
            elif script == "HANGUL":
                # Particles follow the stem, which mostly has two syllables.
                found += [word[:2]] if len(word) > 1 else []
            elif len(word) > 3 or _is_id(word) or (script == "KATAKANA" and len(word) > 1):
                found.append(word)
    return {_JOINT.sub("-", unicodedata.normalize("NFKC", t).casefold()): t for t in found}


def _ids(text: str) -> Iterator[str]:
    """Joined words with a number, such as `PAT-101`: whole, and as pairs, for `PAT-101-notes`."""
    for joined in _JOINED.findall(text):
        parts = re.split(f"({_JOINT.pattern})", joined)
        pairs = ["".join(parts[start : start + 3]) for start in range(0, len(parts) - 2, 2)]
        yield from (one for one in [joined, *pairs] if re.search(r"\d", one))


def _runs(text: str) -> Iterator[tuple[str, str]]:
    """The text, cut wherever the script changes. Digits count as Latin."""
    script, start = "LATIN", 0
    for position, character in enumerate(text):
        if character.isalnum() and (found := _script(character)) != script:
            yield script, text[start:position]
            script, start = found, position
    yield script, text[start:]


def _script(character: str) -> str:
    if character.isascii() or character.isdigit():
        return "LATIN"
    name = unicodedata.name(unicodedata.normalize("NFKC", character)[0], "")
    return re.split("[ -]", name)[0]
