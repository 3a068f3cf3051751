# Bricks: keep the ball up until five walls are gone. Move the paddle with the mouse or the arrows.
# This file has the game's course; the rules and the use of the video chip are in the two that it includes.
#
# minebus: title Bricks
# minebus: about Break five walls, with the mouse or the arrows
# minebus: control left,right move
# minebus: control space serve
# minebus: device led
# minebus: referee bricks
# minebus: person start title
# minebus: person device led:tap=200

.include "arcade_macros.inc"

.eqv LEVELS         5
.eqv LIVES          3
.eqv MOST_LIVES     4
.eqv SERVE_FRAMES   60                  # The ball then leaves by itself.
.eqv ACROSS         7                   # bricks in a row
.eqv PLACES         35                  # and in a wall
.eqv PADDLE_TOP     118                 # pixels, of 128
.eqv FRACTION       8                   # The ball's place and speed are in 256ths of a pixel.

        .text
main:                                   # A script or a bot starts here, and a person at title.
        jal     start_video
        j       new_game

.include "bricks_video.inc"
.include "bricks_rules.inc"
.include "arcade.inc"

        .data
title_text:     .asciiz "BRICKS"
prompt_text:    .asciiz "SPACE"
level_text:     .asciiz "LEVEL"

        .text
title:
        jal     start_video
        li      $a0, LEVELS             # The wall after the last is the title's.
        jal     build_wall
        write   (title_text, 4, 7, WHITE)
        write   (prompt_text, 6, 25, GOLD)
        jal     wait_for_button
new_game:
        set     (phase, PLAYING)
        sw      $zero, score
        sw      $zero, level
        set     (lives, LIVES)
new_level:
        set     (bonus, BONUS_FRAMES)
        lw      $a0, level
        jal     build_wall
        jal     draw_status
        write   (level_text, 3, 19, WHITE)
        lw      $a0, level
        addiu   $a0, $a0, 1
        li      $a1, 28
        li      $a2, 19
        li      $a3, GOLD
        jal     draw_number
        li      $a0, 72
        beep    (150)
new_ball:
        li      $s0, SERVE_FRAMES
carry_ball:
        jal     move_paddle
        jal     rest_ball
        jal     place_sprites
        jal     next_frame
        jal     button_pressed
        addiu   $s0, $s0, -1
        bnez    $v0, serve
        bnez    $s0, carry_ball
serve:
        jal     draw_status
        jal     launch_ball
rally:
        lw      $t0, bonus
        sltu    $t1, $zero, $t0         # 1 until it has run out
        subu    $t0, $t0, $t1
        sw      $t0, bonus
        jal     move_paddle
        jal     move_ball
        jal     place_sprites
        jal     next_frame
        lw      $t0, bricks_left
        beqz    $t0, level_cleared
        lw      $t0, ball_y
        sra     $t0, $t0, FRACTION
        blt     $t0, FLOOR, rally

        lw      $s0, lives
        addiu   $s0, $s0, -1
        sw      $s0, lives
        li      $a0, 40
        beep    (300)
        jal     draw_status
        bnez    $s0, new_ball
        set     (phase, LOST)
        jal     clear_field
        write   (game_text, 8, 5, RED)
        write   (over_text, 8, 11, RED)
        la      $s0, lost_tune
        j       ending

level_cleared:
        lw      $t0, bonus
        div     $t0, $t0, 10
        lw      $t1, score
        addu    $t1, $t1, $t0
        sw      $t1, score
        lw      $t0, level
        addiu   $t0, $t0, 1
        beq     $t0, LEVELS, all_cleared
        sw      $t0, level
        lw      $t0, lives
        beq     $t0, MOST_LIVES, celebrate
        addiu   $t0, $t0, 1
        sw      $t0, lives
celebrate:
        la      $a0, start_tune
        jal     play_tune
        j       new_level
all_cleared:
        lw      $t0, lives
        mul     $t0, $t0, LIFE_POINTS
        lw      $t1, score
        addu    $t1, $t1, $t0
        sw      $t1, score
        set     (phase, WON)
        jal     clear_field
        write   (you_text, 10, 5, GOLD)
        write   (win_text, 10, 11, GOLD)
        la      $s0, won_tune
ending:
        lw      $a0, score
        li      $a1, 16
        li      $a2, 18
        li      $a3, WHITE
        jal     draw_number
        jal     next_frame
        move    $a0, $s0
        jal     play_tune
        write   (prompt_text, 6, 25, GOLD)
        jal     next_frame              # This forgets what was pressed during the tune.
        jal     wait_for_button
        j       new_game

# wait_for_button: shows frames until button_pressed says yes.
wait_for_button:
        push    ($ra)
no_button:
        jal     next_frame
        jal     button_pressed
        beqz    $v0, no_button
        pop     ($ra)
        jr      $ra

# button_pressed: tells whether Space, Enter or the mouse's button has gone down in this frame.
#   $v0  returns 0 if not
button_pressed:
        lw      $v0, MOUSE_PRESSED
        set     (KEY_PRESSED, SPACE_KEY)
        lw      $t0, KEY_PRESSED
        or      $v0, $v0, $t0
        set     (KEY_PRESSED, ENTER_KEY)
        lw      $t0, KEY_PRESSED
        or      $v0, $v0, $t0
        jr      $ra
