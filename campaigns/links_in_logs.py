"""Keeps sign-in links out of the server's output."""

import logging
import re


class WithoutLinks(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"/(join|gm)/[\w-]+", r"/\1/...", super().format(record))
