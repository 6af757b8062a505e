"""What a deploy leaves in flash beside the program. The host reads this one definition."""

MANIFEST_FILE = "manifest.json"
CONFIG_FILE = "table.json"
HARDWARE_FILE = "hardware.json"
KEY_FILE = "table.key"
PRACTICE_FILE = "practice.json"
# A deploy gathers its files here, and nothing is ever run from it by a table.
STAGING_FOLDER = "staging"

# All else in flash counts toward the program's digest.
NOT_PROGRAM = (MANIFEST_FILE, CONFIG_FILE, HARDWARE_FILE, KEY_FILE, STAGING_FOLDER)

# The modules that a table unloads once it has its ledger, so that its parts can have their room,
RECOVERY_ONLY = (
    "firmware.startup.boot_records",
    "firmware.paytables",
    "firmware.descriptions",
    "firmware.games.craps.description",
    "firmware.journal.creation",
    "firmware.journal.recovery",
    "firmware.journal.upgrade",
)
# and all that it is without once it has started.
BOOT_ONLY = RECOVERY_ONLY + (
    "firmware.startup.installation",
    "firmware.startup.self_test",
    "firmware.startup.assembly",
    "firmware.board.reference",
    "firmware.board.pins",
)
