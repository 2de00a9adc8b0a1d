"""What the server writes out: no sign-in links, and one line for a fault that is the machine's."""

import logging
import re

from campaigns.web.outages import outage


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        _, error, _ = record.exc_info or (None, None, None)
        if outage(error):
            first_line = str(error).partition("\n")[0]
            text = f"{record.getMessage()}: {first_line}"
        else:
            text = super().format(record)
        return re.sub(r"/(join|gm)/[\w-]+", r"/\1/...", text)
