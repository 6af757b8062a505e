"""A UART cable in memory."""


class CableEnd:
    def __init__(self) -> None:
        self.attached = True
        self.arrived = b""
        self.sent = b""  # the latest write
        self.far_end = self

    def power_on(self) -> None:
        self.arrived = b""

    def any(self) -> int:
        return len(self.arrived)

    def readinto(self, into: bytearray) -> int:
        into[0] = self.arrived[0]
        self.arrived = self.arrived[1:]
        return 1

    def write(self, data: bytes) -> int:
        self.sent = data
        if self.attached and self.far_end.attached:
            self.far_end.arrived += data
        return len(data)


def cable() -> tuple[CableEnd, CableEnd]:
    one, other = CableEnd(), CableEnd()
    one.far_end, other.far_end = other, one
    return one, other
