"""What passes between a page in Chromium and the network."""

from collections import defaultdict


def slow_link(page, latency_ms):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", {"latency": latency_ms, **unlimited})


class Traffic:
    """The GET requests from now on, less those that the browser's cache answers."""

    def __init__(self, page):
        self._requests = defaultdict(dict)
        session = page.context.new_cdp_session(page)
        for event in ("Network.requestWillBeSent", "Network.loadingFinished"):
            session.on(event, lambda news: self._requests[news["requestId"]].update(news))
        session.send("Network.enable")

    @property
    def fetched(self):
        """The address of each, and its bytes."""
        return [
            (one["request"]["url"], one["encodedDataLength"])
            for one in self._requests.values()
            if one.get("encodedDataLength") and one["request"]["method"] == "GET"
        ]

    @property
    def size(self):
        return sum(size for _address, size in self.fetched)
