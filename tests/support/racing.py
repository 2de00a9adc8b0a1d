"""Sending requests at the same moment."""

from concurrent.futures import ThreadPoolExecutor


def at_once(server, requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: server.request(*request).status, requests))
