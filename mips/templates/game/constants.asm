# Change a colour and save: with --watch the game starts again at once.

.eqv FLOOR_COLOUR   0x1c2b4a
.eqv PLAYER_COLOUR  0x5fd75f
.eqv COIN_COLOUR    0xffd700
.eqv STEPS          100
.eqv FRAME_MS       15

# The screen, as main.asm asks for it.
.eqv SCREEN         0x10008000
.eqv WIDTH          24
.eqv HEIGHT         16

.eqv KEY_READY      0xffff0000
.eqv KEY_DATA       0xffff0004

.eqv SLEEP          32
.eqv RANDOM_BELOW   42
