"""What a room allows. `docs/rooms.md` states these."""

MOST_PLAYERS = 1_000
LONGEST_NAME = 24
MOST_CLAIMS = 20

MOST_SOCKETS = 2_500
MOST_TABS = 4  # sockets of one device
LONGEST_MESSAGE = 2_000  # bytes
RATE, BURST = 30, 60  # messages of one socket: a second, and at once
OLDEST_INTENT = 10.0  # seconds

# Why a socket was closed
ROOM_CLOSED, TOO_MANY_TABS, ROOM_FULL, NO_HELLO = 4000, 4001, 1013, 1008
