"""Journals that seem to have been played at another time."""

import re
from zlib import crc32


def played_at(journal, copy, seconds):
    """Write the journal to `copy` as if it had been played then."""
    *earlier, last = journal.read_bytes().splitlines(keepends=True)
    head, then = b"".join(earlier), round(seconds * 1e6)
    record = re.sub(rb'"at":\[\d+,\d+\]', b'"at":[%d,%d]' % (then, then), last[len(b'["00000000",') : -2])
    copy.write_bytes(head + b'["%08x",%b]\n' % (crc32(record, crc32(head)), record))
