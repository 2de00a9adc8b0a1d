"""What the server writes out: no sign-in links, and one line for a fault that is the machine's."""

import logging
import re

from campaigns.web.outages import outage


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        text = f"{record.getMessage()}: {str(error).partition(chr(10))[0]}" if outage(error) else super().format(record)
        return re.sub(r"/(join|gm)/[\w-]+", r"/\1/...", text)
