"""What forums, chat programs, editors and git add to text on its way to mq."""

import re
from typing import Final

INVISIBLE: Final = re.compile("[\u00a0\u00ad\u2000-\u200f\u202f\u2060\ufeff]")
FULL_WIDTH: Final = re.compile("[\uff01-\uff5e\u3000]")
CONFLICT_MARKER: Final = re.compile(r"([<>|=])\1{6}( |$)")
FORUM_TAG: Final = re.compile(
    r"\[/?(code|quote|spoiler)(=[^\]]{0,40})?\]|</?(pre|code)\b[^>]{0,80}>", re.IGNORECASE
)
