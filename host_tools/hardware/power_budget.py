"""The currents of one table on the reference hardware, and the fuses and wire that they need.

docs/hardware.md says where each part's figure comes from.
"""

from dataclasses import dataclass
from math import ceil

from firmware.devices.lamps import strips
from host_tools.table_file import TableFile
from host_tools.table_file.wiring import strip_lengths

RUN_METRES = 3  # from the cabinet to the far end of any branch
PICO_3V3_LIMIT_MA = 300

_MOST_DROP = 0.05  # of the supply's voltage
_FUSE_LOADING = 0.75
_SUPPLY_LOADING = 0.8
_FUSES_A = (1, 2, 3, 5, 7.5, 10)
# Copper, thinnest first: (AWG, ohms a metre, the largest fuse that protects it in a bundle).
_WIRES = ((22, 0.053, 3), (20, 0.0333, 5), (18, 0.021, 7.5), (16, 0.0132, 10), (14, 0.0083, 15))

_EMITTER_MA = (5.0 - 1.2) / 330 * 1000  # a sensor's infrared LED, always on, behind 330 ohms
_SENSOR_PULL_UP_MA = 3.3 / 47_000 * 1000
_REGISTER_MA = 1
_DISPLAY_MA = 135
_TRANSCEIVER_MA = 35  # driving a terminated pair
_FRAM_MA = 3
_KEYPAD_AND_PULL_UPS_MA = 10
_PICO_MA = 100
_LEVEL_SHIFTER_MA = 15
_DICE_HEAD_MA = 500
_MOTOR_STALL_MA = 700


@dataclass(frozen=True)
class Branch:
    """One fused pair of wires."""

    name: str
    volts: int
    milliamps: int

    @property
    def fuse_amps(self) -> float:
        return next(amps for amps in _FUSES_A if self.milliamps <= 1000 * amps * _FUSE_LOADING)

    @property
    def awg(self) -> int:
        most_ohms = self.volts * _MOST_DROP * 1000 / self.milliamps
        return next(
            awg
            for awg, ohms_a_metre, largest_fuse in _WIRES
            if 2 * RUN_METRES * ohms_a_metre <= most_ohms and self.fuse_amps <= largest_fuse
        )


@dataclass(frozen=True)
class PowerBudget:
    led_level: int  # of 255
    logic_ma: int  # from the Pico's own 3.3 V regulator, and so within the controller's branch
    branches: list[Branch]

    def load_ma(self, volts: int) -> int:
        return sum(branch.milliamps for branch in self.branches if branch.volts == volts)

    def supply_amps(self, volts: int) -> int:
        return ceil(self.load_ma(volts) / _SUPPLY_LOADING / 1000)


def led_level(table: TableFile) -> int:
    """The level, of 255, to which the firmware dims this table's lamps."""
    settings = table.hardware_settings
    pixels = sum(strip_lengths(table.lamp_groups))
    return strips.light_level(pixels, settings.led_budget_ma, settings.led_brightness)


def power_budget(table: TableFile) -> PowerBudget:
    """The worst case in play: every pixel at the brightest colour, every sensor covered."""
    level = led_level(table)
    pixel_ma = strips.IDLE_MA + strips.CHANNEL_MA * strips.BRIGHTEST / 255 * level / 255
    sensors = len(table.wagers) * table.spots
    registers = len(table.wagers) * ceil(table.spots / 8)
    logic_ma = ceil(sensors * _SENSOR_PULL_UP_MA + registers * _REGISTER_MA)
    logic_ma += _DISPLAY_MA + _TRANSCEIVER_MA + _FRAM_MA + _KEYPAD_AND_PULL_UPS_MA
    branches = [
        Branch(f"Strip {number}, {length} pixels", 5, ceil(length * pixel_ma))
        for number, length in enumerate(strip_lengths(table.lamp_groups))
        if length
    ]
    branches += [
        Branch(f"Emitters of {sensors} sensors", 5, ceil(sensors * _EMITTER_MA)),
        # The regulator steps down, so it takes no more current than it gives.
        Branch("Controller", 5, _PICO_MA + _LEVEL_SHIFTER_MA + logic_ma),
        Branch("Dice head, if fitted", 5, _DICE_HEAD_MA),
        Branch("Shaker motor, if fitted", 12, _MOTOR_STALL_MA),
    ]
    return PowerBudget(level, logic_ma, branches)
