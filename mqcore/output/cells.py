"""Keeps text in a CSV file from being read as anything else. Quotes do not: readers look inside them."""

import re
from functools import lru_cache
from typing import Final
from unicodedata import normalize

from mqcore.notation.quoting import one_line

# Where a cell starts, also for a spreadsheet that parts cells at semicolons.
_FORMULA: Final = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')
_CONSTANT: Final = re.compile(
    r"true|false|t|f|yes|no|n/?a|<na>|nan|null|none|inf|infinity|epoch|#.*|1\.#.*|0x[0-9a-f_]+|0b[01_]+"
    r"|\d+\W\d+\W\d+[ t]\d+:\d.*"
)
_IN_A_NUMBER: Final = re.compile(
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    r"|nov(ember)?|dec(ember)?"
    r"|(?<=\d) ?[ap]m?\b|(?<=[\d.])e(?=[+-]?\d)|(nt|us)\$|民國|[上下]午|(?<=\d)[年月日時分秒]"
)
"""The words that a number, a price, a date or a time can hold."""


def no_formula(text: str) -> str:
    """On one line, and with an apostrophe wherever a spreadsheet would see a formula start."""
    return _FORMULA.sub(r"\1'", one_line(text))


@lru_cache(maxsize=4096)
def as_text(text: str) -> str:
    """As `no_formula`, and with an apostrophe before what looks like a number, a date, a truth or a blank.

    Text that begins with an apostrophe gets one too, so that the first can always be taken off.
    """
    plain = normalize("NFKC", text).strip().lower()
    is_number = re.search(r"\d", plain) and not any(map(str.isalpha, _IN_A_NUMBER.sub("", plain)))
    is_misread = is_number or _CONSTANT.fullmatch(plain) or text.startswith("'")
    return no_formula(f"'{text}" if is_misread else text)
