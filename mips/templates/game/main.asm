# minebus: title {name}
# minebus: about Collect as many coins as you can in 100 steps.
# minebus: device bitmap:base=0x10008000,width=24,height=16
# minebus: device keyboard:arrows=wasd
# minebus: referee referee.lua
# minebus: bot referee.lua
# minebus: companion panel.lua
#
# Every .asm file in this folder is part of the game. Labels that files share are .globl.

        .include "constants.asm"

        .data
player: .word 0, 0                      # x, y
coin:   .word 0, 0
score:  .word 0
steps:  .word 0                         # how many are left

        .text
        .globl main
main:   li      $t0, STEPS
        sw      $t0, steps
        sw      $zero, score
        sw      $zero, player
        sw      $zero, player+4
        jal     clear_screen
        jal     drop_coin
        li      $a0, PLAYER_COLOUR
        jal     paint_player

frame:  li      $a0, FRAME_MS           # the screen is shown while the program sleeps
        li      $v0, SLEEP
        syscall
        lw      $t0, KEY_READY
        andi    $t0, $t0, 1
        beqz    $t0, frame
        lw      $t0, KEY_DATA

        beq     $t0, ' ', main
        lw      $t1, steps
        beqz    $t1, frame              # the game is over
        lw      $s0, player
        lw      $s1, player+4
        beq     $t0, 'w', up
        beq     $t0, 'a', left
        beq     $t0, 's', down
        beq     $t0, 'd', right
        j       frame
up:     addi    $s1, $s1, -1
        j       step
left:   addi    $s0, $s0, -1
        j       step
down:   addi    $s1, $s1, 1
        j       step
right:  addi    $s0, $s0, 1

step:   addi    $t1, $t1, -1
        sw      $t1, steps
        bgeu    $s0, WIDTH, frame       # without its sign, -1 is past the edge too
        bgeu    $s1, HEIGHT, frame
        li      $a0, FLOOR_COLOUR
        jal     paint_player
        sw      $s0, player
        sw      $s1, player+4
        li      $a0, PLAYER_COLOUR
        jal     paint_player

        lw      $t0, coin
        bne     $t0, $s0, frame
        lw      $t0, coin+4
        bne     $t0, $s1, frame
        lw      $t0, score
        addi    $t0, $t0, 1
        sw      $t0, score
        jal     drop_coin
        j       frame

# paint_player colours the player's cell.
#   $a0: the colour
paint_player:
        lw      $a1, player
        lw      $a2, player+4
        j       paint                   # which returns to our caller

# drop_coin puts the coin on a random cell, in another row than the player's.
drop_coin:
        li      $a0, 0
        li      $a1, HEIGHT
        li      $v0, RANDOM_BELOW
        syscall
        lw      $t0, player+4
        beq     $a0, $t0, drop_coin
        sw      $a0, coin+4
        li      $a0, 0
        li      $a1, WIDTH
        li      $v0, RANDOM_BELOW
        syscall
        sw      $a0, coin

        li      $a0, COIN_COLOUR
        lw      $a1, coin
        lw      $a2, coin+4
        j       paint
