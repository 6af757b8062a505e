"""`lammer power`: the supplies, fuses and wire that a table needs."""

from host_tools.commands.options import TableArgument
from host_tools.hardware.power_budget import PICO_3V3_LIMIT_MA, RUN_METRES, power_budget
from host_tools.table_file import load_table


def power(table: TableArgument) -> None:
    """Compute a table's worst-case currents, with its fuses, wire and supplies."""
    budget = power_budget(load_table(table))
    print(f"{'Branch':<26}{'Supply':>6}{'Load':>10}{'Fuse':>7}  Wire, to {RUN_METRES} m")
    for branch in budget.branches:
        print(
            f"{branch.name:<26}{branch.volts:>4} V{branch.milliamps:>7} mA"
            f"{branch.fuse_amps:>5} A  {branch.awg} AWG"
        )
    print()
    for volts in sorted({branch.volts for branch in budget.branches}):
        load, size = budget.load_ma(volts), budget.supply_amps(volts)
        print(f"{volts} V: {load} mA in all. Use a supply of {size} A or more.")
    print(f"3.3 V: {budget.logic_ma} mA of the {PICO_3V3_LIMIT_MA} mA that the Pico can give.")
    print(f"The lamps run at level {budget.led_level} of 255.")
