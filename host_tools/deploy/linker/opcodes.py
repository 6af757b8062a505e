"""The opcodes of .mpy version 6 that the linker acts on. MicroPython's py/bc0.h has them all."""

# The high four bits tell what follows an opcode.
TAKES_NAME = range(0x10, 0x20)
TAKES_NUMBER = range(0x20, 0x40)
TAKES_JUMP = range(0x40, 0x50)

LOAD_STRING = 0x10
LOAD_NAME = 0x11  # in the body of a module or class
LOAD_GLOBAL = 0x12
LOAD_ATTR = 0x13
LOAD_METHOD = 0x14
STORE_NAME = 0x16
STORE_GLOBAL = 0x17
STORE_ATTR = 0x18
DELETE_NAME = 0x19
DELETE_GLOBAL = 0x1A
IMPORT_NAME = 0x1B
IMPORT_FROM = 0x1C

MAKE_CLOSURE = 0x20
MAKE_CLOSURE_WITH_DEFAULTS = 0x21
LOAD_INTEGER = 0x22
LOAD_OBJECT = 0x23
BUILD_TUPLE = 0x2A

UNWIND_JUMP = 0x40
LAST_SIGNED_JUMP = 0x44

LOAD_FALSE = 0x50
LOAD_BUILD_CLASS = 0x54
POP = 0x59

# Each of these loads its own distance from LOAD_ZERO.
LOAD_SMALL_INTEGER = range(0x70, 0xB0)
LOAD_ZERO = 0x80

ENDS_WITH_A_BYTE = (MAKE_CLOSURE, MAKE_CLOSURE_WITH_DEFAULTS, UNWIND_JUMP)

# Not MicroPython's: where jumps land. A pattern of instructions can then never span one.
LABEL = -1
