# The rules of Bricks: the walls, the paddle and the ball. Places are those of a thing's middle.

.eqv LEFT_SIDE      8                   # pixels
.eqv RIGHT_SIDE     120
.eqv CEILING        16
.eqv WALL_TOP       24
.eqv WALL_BOTTOM    64
.eqv FLOOR          130
.eqv RADIUS         3
.eqv BOUNCE_Y       115                 # where the ball touches the paddle
.eqv TOO_LOW        123
.eqv REACH          21                  # half the paddle, the ball's radius, and a little mercy
.eqv ZONE           7                   # The paddle has six zones, each with its own angle.
.eqv LEFTMOST       24
.eqv RIGHTMOST      104
.eqv STEP_LEFT      -3
.eqv STEP_RIGHT     3
.eqv FIRST_SPEED    30                  # 16ths of a pixel in a frame
.eqv LEVEL_SPEED    5                   # more on each level
.eqv SILVER         7                   # This brick takes two hits.
.eqv BRICK_POINTS   10
.eqv BONUS_FRAMES   3600                # A wall scores a tenth of what is left of these two minutes.
.eqv LIFE_POINTS    100                 # for each that is left at the end

        .data
bonus:          .word 0                 # in frames
lives:          .word 0
level:          .word 0                 # from 0
bricks_left:    .word 0
paddle_x:       .word 64
last_mouse:     .word -1
last_arrow:     .word 0                 # the step of the arrow that was pressed last
ball_x:         .word 0
ball_y:         .word 0
ball_dx:        .word 0
ball_dy:        .word 0
wall:           .space PLACES           # each brick's ramp, or 0
angles:         .byte -13, -9,  -9, -13,  -4, -15,  4, -15,  9, -13,  13, -9    # dx and dy for each zone

# Five rows to a wall. A digit is a brick's ramp.
walls:          .ascii "       ", "1111111", "3333333", "5555555", "       "
                .ascii "   1   ", "  222  ", " 33333 ", "4444444", "5 5 5 5"
                .ascii " 11 11 ", "1661661", "1667661", " 16661 ", "  111  "
                .ascii " 4   4 ", "4444444", "4744474", "4444444", "5 5 5 5"
                .ascii "7171717", "2222222", "3373733", "4444444", "7557557"
                .ascii "       ", "       ", "       ", "       ", "1234561"    # the title's

        .text
# build_wall: sets up and draws a level's bricks.
#   $a0  the level
build_wall:
        push    ($ra)
        push    ($s0)
        push    ($s1)
        mul     $s1, $a0, PLACES
        li      $s0, 0
        sw      $zero, bricks_left
lay_brick:
        addu    $t0, $s1, $s0
        lbu     $a1, walls($t0)
        andi    $a1, $a1, 15
        sb      $a1, wall($s0)
        sltu    $t0, $zero, $a1         # 1 if there is a brick
        lw      $t1, bricks_left
        addu    $t1, $t1, $t0
        sw      $t1, bricks_left
        move    $a0, $s0
        jal     draw_brick
        addiu   $s0, $s0, 1
        blt     $s0, PLACES, lay_brick
        pop     ($s1)
        pop     ($s0)
        pop     ($ra)
        jr      $ra

# arrow: while a key is held, adds its step to $t2 and 1 to $t4. It notes a new press, and changes $t0 and $t3.
.macro arrow (%key, %step)
        li      $t3, %step
        set     (KEY_PRESSED, %key)
        lw      $t0, KEY_PRESSED
        beqz    $t0, not_new
        sw      $t3, last_arrow
not_new:
        set     (KEY_HELD, %key)
        lw      $t0, KEY_HELD
        beqz    $t0, not_held
        addu    $t2, $t2, $t3
        addiu   $t4, $t4, 1
not_held:
.end_macro

# move_paddle: follows the mouse when that moves, and otherwise the arrows.
move_paddle:
        li      $t2, 0                  # the step
        li      $t4, 0                  # the arrows that are held
        arrow   (LEFT_KEY, STEP_LEFT)
        arrow   (RIGHT_KEY, STEP_RIGHT)
        bne     $t4, 2, step_known
        lw      $t2, last_arrow         # A terminal is late to let a key go, so the newer one wins.
step_known:
        lw      $t1, paddle_x
        addu    $t1, $t1, $t2
        lw      $t0, MOUSE_X
        lw      $t2, last_mouse
        sw      $t0, last_mouse
        beq     $t0, $t2, keep_inside
        bltz    $t0, keep_inside        # The mouse is off the picture.
        move    $t1, $t0
keep_inside:
        bge     $t1, LEFTMOST, not_too_left
        li      $t1, LEFTMOST
not_too_left:
        ble     $t1, RIGHTMOST, not_too_right
        li      $t1, RIGHTMOST
not_too_right:
        sw      $t1, paddle_x
        jr      $ra

# rest_ball: puts the ball on the paddle.
rest_ball:
        lw      $t0, paddle_x
        sll     $t0, $t0, FRACTION
        sw      $t0, ball_x
        li      $t0, BOUNCE_Y
        sll     $t0, $t0, FRACTION
        sw      $t0, ball_y
        sw      $zero, ball_dx
        sw      $zero, ball_dy
        jr      $ra

# launch_ball: sends the ball up at one of the four steeper angles, chosen at random.
launch_ball:
        li      $a0, 0
        li      $a1, 4
        li      $v0, 42
        syscall
        addiu   $a0, $a0, 1
        j       send_up                 # It returns to our caller.

# send_up: gives the ball the angle of a zone, and the speed of the level.
#   $a0  the zone, 0 to 5
send_up:
        lw      $t0, level
        mul     $t0, $t0, LEVEL_SPEED
        addiu   $t0, $t0, FIRST_SPEED
        sll     $t1, $a0, 1
        lb      $t2, angles($t1)
        mul     $t2, $t2, $t0
        sw      $t2, ball_dx
        lb      $t2, angles+1($t1)
        mul     $t2, $t2, $t0
        sw      $t2, ball_dy
        li      $a0, 55
        beep    (50)
        jr      $ra

# move_ball: moves the ball across and then up or down. It turns back on the axis on which it meets something.
move_ball:
        push    ($ra)
        la      $a0, ball_x
        la      $a1, ball_dx
        jal     move_along
        la      $a0, ball_y
        la      $a1, ball_dy
        jal     move_along
        pop     ($ra)

        lw      $t0, ball_dy
        blez    $t0, ball_moved
        lw      $t0, ball_y
        sra     $t0, $t0, FRACTION
        blt     $t0, BOUNCE_Y, ball_moved
        bge     $t0, TOO_LOW, ball_moved
        lw      $t0, ball_x
        sra     $t0, $t0, FRACTION
        lw      $t1, paddle_x
        subu    $t0, $t0, $t1
        bge     $t0, REACH, ball_moved
        addiu   $t0, $t0, REACH         # from the paddle's left end
        bltz    $t0, ball_moved
        div     $a0, $t0, ZONE
        j       send_up                 # It returns to our caller.
ball_moved:
        jr      $ra

# move_along: moves the ball on one axis, unless its leading edge would then be in something.
#   $a0  the address of its place on that axis      $a1  the address of its speed
move_along:
        push    ($ra)
        push    ($s0)
        push    ($s1)
        push    ($s2)
        move    $s0, $a0
        move    $s1, $a1
        lw      $s2, ($s0)              # where it has been
        lw      $t0, ($s1)
        li      $t1, RADIUS
        bgez    $t0, edge_known
        neg     $t1, $t1
edge_known:
        sll     $t1, $t1, FRACTION
        addu    $t1, $t1, $t0
        addu    $t1, $t1, $s2
        sw      $t1, ($s0)              # For a moment, the ball's place is that of its edge.
        lw      $a0, ball_x
        lw      $a1, ball_y
        sra     $a0, $a0, FRACTION
        sra     $a1, $a1, FRACTION
        jal     strike
        lw      $t0, ($s1)
        bnez    $v0, turn_back
        addu    $s2, $s2, $t0
        j       axis_done
turn_back:
        neg     $t0, $t0
        sw      $t0, ($s1)
axis_done:
        sw      $s2, ($s0)
        pop     ($s2)
        pop     ($s1)
        pop     ($s0)
        pop     ($ra)
        jr      $ra

# strike: tells whether a pixel is solid. A brick that is there takes a hit.
#   $a0, $a1  x and y
#   $v0  returns 0 if it is free
strike:
        li      $v0, 1
        blt     $a0, LEFT_SIDE, struck
        bge     $a0, RIGHT_SIDE, struck
        blt     $a1, CEILING, struck
        li      $v0, 0
        blt     $a1, WALL_TOP, struck
        bge     $a1, WALL_BOTTOM, struck
        subiu   $t0, $a0, LEFT_SIDE
        srl     $t0, $t0, 4             # A brick is 16 by 8.
        subiu   $t1, $a1, WALL_TOP
        srl     $t1, $t1, 3
        mul     $t2, $t1, ACROSS
        addu    $t2, $t2, $t0           # the brick's number
        lbu     $t3, wall($t2)
        beqz    $t3, struck

        sll     $t1, $t1, 1             # The higher the row, the higher the note.
        li      $a0, 84
        subu    $a0, $a0, $t1
        beep    (60)
        addiu   $a1, $t3, 1
        beq     $t3, SILVER, brick_hit
        li      $a1, 0
        lw      $t0, bricks_left
        addiu   $t0, $t0, -1
        sw      $t0, bricks_left
brick_hit:
        sb      $a1, wall($t2)
        lw      $t0, score
        addiu   $t0, $t0, BRICK_POINTS
        sw      $t0, score
        push    ($ra)
        move    $a0, $t2
        jal     draw_brick
        jal     draw_status
        pop     ($ra)
        li      $v0, 1
struck:
        jr      $ra
