import threading
from concurrent.futures import ThreadPoolExecutor


def at_once(work, copies=8):
    """Call `work(0)`, `work(1)` and so on, each in its own thread, at the same moment."""
    gate = threading.Barrier(copies)

    def wait_and_work(number):
        gate.wait()
        return work(number)

    with ThreadPoolExecutor(copies) as pool:
        return list(pool.map(wait_and_work, range(copies)))
