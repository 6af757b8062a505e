"""The commands of a craps table."""

from firmware import commands
from firmware.language.fields import die_faces, no_fields

VERBS = {
    "roll": (commands.ROLL, "FACE FACE", die_faces),
    "no-roll": (commands.NO_ROLL, "", no_fields),
}
