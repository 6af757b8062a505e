"""The heap lock, for programs that run on MicroPython."""

import micropython


def without_heap(work):
    """Call `work`, which raises MemoryError if it allocates."""
    micropython.heap_lock()
    try:
        work()
    finally:
        micropython.heap_unlock()
