"""Which language a design's words are in, by their script and their commonest short words."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter

from layout.design import Design

_SCRIPTS = {
    "ARABIC": "ar",
    "BENGALI": "bn",
    "CJK": "zh",
    "CYRILLIC": "ru",
    "DEVANAGARI": "hi",
    "GREEK": "el",
    "HANGUL": "ko",
    "HEBREW": "he",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "TAMIL": "ta",
    "THAI": "th",
}
_OWN_LETTERS = {"ru": ("uk", "[іїєґ]"), "ar": ("fa", "[پچژگ]"), "zh": ("ja", "[ぁ-ヿ]")}
_SHORT_WORDS = {
    "en": "the and of to for with your you is our on this more get about",
    "de": "der die das und für mit ist nicht ein eine zu ihre sie von",
    "es": "el los las del con para una por más su tu y que",
    "fr": "le les des et pour avec une vous votre est du sur nos",
    "id": "yang dan untuk dengan ini dari anda kami tidak ke",
    "it": "il di che per con gli della una è sono tuo più",
    "nl": "het een van en voor met je niet op zijn onze",
    "pl": "się nie jest dla oraz na że od przez twoje",
    "pt": "os não com para uma você seu sua mais dos das em",
    "tr": "ve bir için ile bu daha olarak değil",
    "vi": "và của không cho với các là bạn",
}
_SAMPLE = 20_000


def language(design: Design) -> str:
    """A BCP 47 tag. English, where the words do not tell."""
    text = " ".join(view.text for view in design.views if view.text)[:_SAMPLE].lower()
    scripts: Counter[str] = Counter()
    for letter, count in Counter(filter(str.isalpha, text)).items():
        scripts[_SCRIPTS.get(unicodedata.name(letter, " ").partition(" ")[0], "")] += count
    # Names and units are in Latin letters in any language.
    latin = scripts.pop("", 0)
    if scripts and 4 * scripts.total() > latin:
        found = scripts.most_common(1)[0][0]
        other, letters = _OWN_LETTERS.get(found, (found, "$"))
        return other if re.search(letters, text) else found
    words = set(re.findall(r"[^\W\d]+", text))
    votes = {tag: len(words.intersection(usual.split())) for tag, usual in _SHORT_WORDS.items()}
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] > 1 else "en"
