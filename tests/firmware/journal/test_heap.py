from benchmarks.heap import soak


def test_rolls_through_the_whole_firmware_leave_the_heap_as_it_was():
    figures = soak(rolls=1000)

    assert figures["checkpoints"] > 10
    assert figures["free_after"] >= figures["free_before"]
