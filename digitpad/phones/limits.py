"""How much the server takes from the phones. The page is told those that it must keep to."""

MESSAGE_BYTES = 16_000
POINTS = 1_000  # in one drawing
STROKES = 60  # in one drawing
LINE_LENGTH = 150  # of all its strokes, as a multiple of its size; rasterising takes time by this
NAME_LENGTH = 40
GRID = 700  # a point's x and y are whole numbers from 0 to this

PHONES = 500
DRAWINGS_PER_PHONE = 1_000  # in one invitation
DRAWINGS = 50_000  # in the journal

MESSAGES_PER_SECOND, MESSAGES_AT_ONCE = 10, 40  # from one phone
WRONG_CODES_PER_SECOND, WRONG_CODES_AT_ONCE = 1, 30  # from all phones together

UNJOINED_CONNECTIONS = 1_000  # past this, the oldest is closed
SECONDS_TO_JOIN = 10.0
SILENT_SECONDS = 30.0  # after which a phone counts as gone; the page speaks every few seconds
SECONDS_TO_ANSWER = 5.0  # for the models
UNREAD_MESSAGES = 500  # that may wait for a phone before it is disconnected
