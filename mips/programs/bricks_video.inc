# How Bricks uses the video chip. The wall is tiles, the ball, paddle and hearts are sprites, and text is in the
# framebuffer. Pictures are drawn in shades 1 to 4, and their flags choose which four colours those are.

.eqv VIDEO_MODE     0xffff0000
.eqv VIDEO_SYNC     0xffff0004
.eqv CLEAR_TEXT     0xffff0010
.eqv TEXT_IN_FRONT  0xffff0014
.eqv KEY_HELD       0xffff0040
.eqv KEY_PRESSED    0xffff0044
.eqv MOUSE_X        0xffff004c
.eqv MOUSE_PRESSED  0xffff0058
.eqv PALETTE        0xffff0c00
.eqv FRAMEBUFFER    0xffff1000
.eqv TILE_MAP       0xffff5000
.eqv SPRITES        0xffff5800
.eqv TILE_ART       0xffff6000
.eqv SPRITE_ART     0xffffa000

.eqv MODE           0x00210103          # 33 ms a frame, with the framebuffer and the tile map
.eqv ENTER_KEY      10
.eqv SPACE_KEY      32
.eqv LEFT_KEY       37
.eqv RIGHT_KEY      39

.eqv RAMPS          10                  # Ramp n is the colours 16n + 1 to 16n + 4.
.eqv RED            0x13
.eqv GOLD           0x33
.eqv WHITE          0x74
.eqv RED_SPRITE     0x11                # flags: the ramp, and 1 for visible
.eqv WHITE_SPRITE   0x71
.eqv PADDLE_SPRITE  0x91
.eqv MIRRORED_END   0x95                # and 4 to flip it

.eqv BACK_TILE      0
.eqv SIDE_TILE      1
.eqv BRICK_TILE     2                   # and the next, for its right half
.eqv TOP_TILE       4
.eqv BALL_ART       0
.eqv END_ART        1
.eqv MIDDLE_ART     2
.eqv HEART_ART      3
.eqv HEARTS         20                  # bytes into SPRITES, after the ball and the paddle's four

        .data
dot_size:       .word 4                 # pixels; small letters would be lost in a small terminal
ramps:          .word 0x0b0d1f, 0x11152e, 0x262c52, 0x414a80    # the background and the sides
                .word 0x7a1626, 0xd62f45, 0xff5468, 0xffa3ad    # red
                .word 0x85400c, 0xe8751a, 0xff9838, 0xffcf94    # orange
                .word 0x856a0a, 0xe8c020, 0xffdf45, 0xfff5ad    # yellow
                .word 0x14632e, 0x2bb356, 0x4fdb78, 0xadf5c2    # green
                .word 0x143f85, 0x2b74e0, 0x4f9bff, 0xadd1ff    # blue
                .word 0x4f1f85, 0x9145e0, 0xb36bff, 0xdeb8ff    # violet
                .word 0x6b7385, 0xc2c9d9, 0xe6ebf5, 0xffffff    # silver
                .word 0x30343f, 0x666d80, 0x7d8599, 0xa3abbd    # silver that has been hit
                .word 0x0f6470, 0x1fbfd1, 0x52eaf7, 0xd1fcff    # the paddle

# A character is a pixel. Its low four bits are the shade, so a space is clear.
tile_art:       .ascii "21111111", "11111111", "11111111", "11111111", "11111111", "11111111", "11111111", "11111111"
                .ascii "24333332", "24333332", "24333332", "24344332", "24342332", "24333332", "24333332", "22222222"
                .ascii " 4444444", "43333333", "43333333", "42222222", "42222222", "42222222", " 1111111", "        "
                .ascii "444444  ", "3333331 ", "3333321 ", "2222221 ", "2222221 ", "2222221 ", "111111  ", "        "
                .ascii "33333333", "33333333", "33333333", "33333333", "33333333", "33333333", "33333333", "33333333"
                .byte 0
sprite_art:     .ascii "  4444  ", " 444443 ", " 444433 ", " 444332 ", " 433322 ", "  2222  ", "        ", "        "
                .ascii "  444444", " 4333333", "43333333", "32222222", " 2222222", "  111111", "        ", "        "
                .ascii "44444444", "33333333", "33333333", "22222222", "22222222", "11111111", "        ", "        "
                .ascii " 33 33  ", "3433332 ", "3333332 ", "3333322 ", " 33322  ", "  322   ", "   2    ", "        "
                .byte 0

        .text
# start_video: chooses the mode, loads the colours and the pictures, and draws the sides.
start_video:
        push    ($ra)
        set     (VIDEO_MODE, MODE)
        set     (TEXT_IN_FRONT, 1)
        li      $t0, 0                  # counts the colours in ramps
load_colour:
        sll     $t1, $t0, 2
        lw      $t1, ramps($t1)
        srl     $t2, $t0, 2             # the ramp
        sll     $t2, $t2, 4
        andi    $t3, $t0, 3
        addu    $t2, $t2, $t3
        addiu   $t2, $t2, 1
        sll     $t2, $t2, 2
        sw      $t1, PALETTE($t2)
        addiu   $t0, $t0, 1
        srl     $t1, $t0, 2
        blt     $t1, RAMPS, load_colour

        la      $a0, tile_art
        li      $a1, TILE_ART
        jal     load_art
        la      $a0, sprite_art
        li      $a1, SPRITE_ART
        jal     load_art

        li      $t0, 128                # A row of the map is 64 bytes, and two are left for the score.
        li      $t1, SIDE_TILE
draw_sides:
        addiu   $t2, $t0, 30
        sh      $t1, TILE_MAP($t0)
        sh      $t1, TILE_MAP($t2)
        addiu   $t0, $t0, 64
        blt     $t0, 1024, draw_sides
        li      $t0, 0
        li      $t1, TOP_TILE
draw_top:
        addiu   $t2, $t0, 64
        sh      $t1, TILE_MAP($t0)
        sh      $t1, TILE_MAP($t2)
        addiu   $t0, $t0, 2
        blt     $t0, 32, draw_top
        pop     ($ra)
        jr      $ra

# load_art: copies pictures to the chip.
#   $a0  their text, which ends with a zero     $a1  where they go
load_art:
        lbu     $t0, ($a0)
        beqz    $t0, art_loaded
        andi    $t0, $t0, 15
        sb      $t0, ($a1)
        addiu   $a0, $a0, 1
        addiu   $a1, $a1, 1
        j       load_art
art_loaded:
        jr      $ra

# next_frame: shows what has been drawn, and sleeps until the next frame is due.
next_frame:
        sw      $zero, VIDEO_SYNC
        lw      $t0, VIDEO_SYNC
        jr      $ra

# draw_dot: draws a square of a letter in the framebuffer.
#   $a0, $a1  x and y, in dots      $a2  the colour
draw_dot:
        lw      $t0, dot_size
        sll     $t1, $a1, 7
        addu    $t1, $t1, $a0
        mul     $t1, $t1, $t0           # the top left pixel
        move    $t2, $t0                # the rows to go
dot_row:
        addu    $t3, $t1, $t0
dot_pixel:
        addiu   $t3, $t3, -1
        sb      $a2, FRAMEBUFFER($t3)
        bne     $t3, $t1, dot_pixel
        addiu   $t1, $t1, 128
        addiu   $t2, $t2, -1
        bnez    $t2, dot_row
        jr      $ra

# draw_brick: puts two tiles in the map.
#   $a0  the brick's number     $a1  its ramp, or 0 for none
draw_brick:
        div     $t0, $a0, ACROSS
        rem     $t1, $a0, ACROSS
        addiu   $t0, $t0, 3             # The wall begins in row 3, column 1.
        sll     $t0, $t0, 6
        sll     $t1, $t1, 2
        addu    $t0, $t0, $t1
        addiu   $t0, $t0, 2
        li      $t1, BACK_TILE
        li      $t2, BACK_TILE
        beqz    $a1, put_tiles
        sll     $t1, $a1, 12            # The flags are the upper byte, and the ramp is their upper half.
        addiu   $t1, $t1, BRICK_TILE
        addiu   $t2, $t1, 1
put_tiles:
        sh      $t1, TILE_MAP($t0)
        addiu   $t0, $t0, 2
        sh      $t2, TILE_MAP($t0)
        jr      $ra

# sprite: fills in the entry at $t7 from $t1 and $t2, which are x and y, and moves on to the next. It changes $t0.
.macro sprite (%art, %flags)
        sb      $t1, 0($t7)
        sb      $t2, 1($t7)
        li      $t0, %art
        sb      $t0, 2($t7)
        li      $t0, %flags
        sb      $t0, 3($t7)
        addiu   $t7, $t7, 4
.end_macro

# place_sprites: moves the ball and the paddle to where the rules have them.
place_sprites:
        li      $t7, SPRITES
        lw      $t1, ball_x
        lw      $t2, ball_y
        sra     $t1, $t1, FRACTION
        sra     $t2, $t2, FRACTION
        addiu   $t1, $t1, -4            # from the middle to the corner
        addiu   $t2, $t2, -3
        sprite  (BALL_ART, WHITE_SPRITE)
        lw      $t1, paddle_x
        addiu   $t1, $t1, -16
        li      $t2, PADDLE_TOP
        sprite  (END_ART, PADDLE_SPRITE)
        addiu   $t1, $t1, 8
        sprite  (MIDDLE_ART, PADDLE_SPRITE)
        addiu   $t1, $t1, 8
        sprite  (MIDDLE_ART, PADDLE_SPRITE)
        addiu   $t1, $t1, 8
        sprite  (END_ART, MIRRORED_END)
        jr      $ra

# draw_status: wipes all text, and shows the score and a heart for each life.
draw_status:
        sw      $zero, CLEAR_TEXT
        li      $t7, SPRITES
        addiu   $t7, $t7, HEARTS
        li      $t1, 113
        li      $t2, 4
        lw      $t3, lives
        li      $t4, MOST_LIVES
next_heart:
        sprite  (HEART_ART, RED_SPRITE)
        bgtz    $t3, heart_drawn
        sw      $zero, -4($t7)          # This life is lost.
heart_drawn:
        addiu   $t1, $t1, -9
        addiu   $t3, $t3, -1
        addiu   $t4, $t4, -1
        bnez    $t4, next_heart
        lw      $a0, score
        li      $a1, 1
        move    $t0, $a0
align_left:                             # Each digit puts the middle two dots further right.
        addiu   $a1, $a1, 2
        div     $t0, $t0, 10
        bnez    $t0, align_left
        li      $a2, 0
        li      $a3, WHITE
        push    ($ra)
        set     (dot_size, 3)
        jal     draw_number
        set     (dot_size, 4)
        pop     ($ra)
        jr      $ra

# clear_field: takes away the bricks, the ball and the paddle, to make room for a message.
clear_field:
        push    ($ra)
        push    ($s0)
        li      $s0, 0
clear_brick:
        move    $a0, $s0
        li      $a1, 0
        jal     draw_brick
        addiu   $s0, $s0, 1
        blt     $s0, PLACES, clear_brick
        li      $t0, 0
hide_sprite:
        sw      $zero, SPRITES($t0)
        addiu   $t0, $t0, 4
        blt     $t0, HEARTS, hide_sprite
        jal     draw_status
        pop     ($s0)
        pop     ($ra)
        jr      $ra
