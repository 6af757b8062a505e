"""Why the pip reader gave no faces. The codes are stored in journals: never reuse one."""

NO_DICE = 1
TOO_FEW = 2
TOO_MANY = 3
UNCLEAR = 4
COCKED = 5
GLARE = 6
OBSTRUCTED = 7
BAD_REQUEST = 8

REFUSALS: dict[int, str] = {
    NO_DICE: "no readable die in view",
    TOO_FEW: "too few readable dice in view",
    TOO_MANY: "too many dice in view",
    UNCLEAR: "pips that fit no face",
    COCKED: "a die is cocked or shows two faces",
    GLARE: "glare on a die",
    OBSTRUCTED: "a hand or an object is in view",
    BAD_REQUEST: "wrong frame size or count of dice",
}
