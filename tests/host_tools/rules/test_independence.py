import subprocess
import sys


def test_rules_and_odds_load_nothing_of_the_firmware_but_its_data():
    program = (
        "import sys, host_tools.rules, host_tools.odds;"
        "print(*(name for name in sys.modules if name.startswith('firmware.')))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60)
    assert set(loaded.split()) == {"firmware.cards", "firmware.descriptions", "firmware.paytables"}
