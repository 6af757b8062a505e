# Freezes the firmware into MicroPython's image for a Pico. See docs/install.md.
include("$(PORT_DIR)/boards/manifest.py")  # noqa: F821
package("firmware")  # noqa: F821
