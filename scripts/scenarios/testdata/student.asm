# A right game in a typical student's manner, sharing nothing with the built-in one. It sleeps between
# looks at $t9, counts in $t9, seeds from the clock, reads Enter with service 12 and keeps its state on
# the display. Its flood stops at flags, a loss leaves flags alone, and a win needs every flag.
        .data
hid:    .space 256
ask:    .asciiz "\nhit ENTER when ready> "
s1:     .asciiz "number of open cells:"
s2:     .asciiz "   NUMBER OF FLAGS:  "
s3:     .asciiz "\n"
yay:    .asciiz "YOU WIN!!!\n"
dbg:    .asciiz "got a click\n"
        .text
        li $s0, 8               # rows
        li $s1, 8               # columns
        li $s2, 10              # mines
        li $s7, 0xffff8000
again:  mul $s3, $s0, $s1       # cells
        li $s4, 0               # game over
        li $v0, 30
        syscall
        move $a1, $a0
        li $a0, 1
        li $v0, 40
        syscall
        li $t9, 0
wipe:   sb $zero, hid($t9)
        addi $t9, $t9, 1
        blt $t9, $s3, wipe
        move $t9, $s2
lay:    li $a0, 1
        move $a1, $s3
        li $v0, 42
        syscall
        lb $t0, hid($a0)
        bnez $t0, lay
        li $t0, 10
        sb $t0, hid($a0)
        addi $t9, $t9, -1
        bgtz $t9, lay
        li $s5, 0
number: lb $s6, hid($s5)
        beq $s6, 10, put
        move $a0, $s5
        la $a1, ismine
        jal around
        move $s6, $v0
        bnez $s6, put
        li $s6, 9
put:    sb $s6, hid($s5)
        add $t0, $s7, $s5
        sb $s6, ($t0)
        addi $s5, $s5, 1
        blt $s5, $s3, number
        la $a0, ask
        li $v0, 4
        syscall
        li $v0, 12
        syscall
        li $t1, 0
shut:   add $t0, $s7, $t1
        sb $zero, ($t0)
        addi $t1, $t1, 1
        blt $t1, $s3, shut

report: li $t2, 0
        li $t3, 0
        li $t9, 0
tally:  add $t0, $s7, $t9
        lb $t0, ($t0)
        seq $t1, $t0, 12
        add $t3, $t3, $t1
        beqz $t0, tallied
        slti $t1, $t0, 10
        add $t2, $t2, $t1
tallied: addi $t9, $t9, 1
        blt $t9, $s3, tally
        la $a0, s1
        li $v0, 4
        syscall
        move $a0, $t2
        li $v0, 1
        syscall
        la $a0, s2
        li $v0, 4
        syscall
        move $a0, $t3
        li $v0, 1
        syscall
        la $a0, s3
        li $v0, 4
        syscall
        bnez $s4, idle
        bne $t3, $s2, idle
        add $t2, $t2, $t3
        bne $t2, $s3, idle
        la $a0, yay
        syscall
        li $s4, 1
idle:   li $t9, 0
poll:   li $a0, 200
        li $v0, 32
        syscall
        beq $t9, $zero, poll
        andi $t1, $t9, 255
        srl $t0, $t9, 8
        andi $t0, $t0, 255
        bltz $t9, click
        move $s0, $t0
        move $s1, $t1
        srl $s2, $t9, 16
        andi $s2, $s2, 255
        j again
click:  bnez $s4, idle
        la $a0, dbg
        li $v0, 4
        syscall
        mul $s5, $t0, $s1
        add $s5, $s5, $t1
        add $t0, $s7, $s5
        lb $s6, ($t0)
        srl $t1, $t9, 24
        beq $t1, 0x80, left
        beqz $s6, flip
        bne $s6, 12, idle
flip:   xori $s6, $s6, 12
        sb $s6, ($t0)
        j report
left:   move $a0, $s5
        bnez $s6, chord
        jal open
        j report
chord:  bgt $s6, 8, idle
        la $a1, isflag
        jal around
        bne $v0, $s6, idle
        move $a0, $s5
        la $a1, open
        jal around
        j report

ismine: lb $v0, hid($a0)
        seq $v0, $v0, 10
        jr $ra
isflag: add $t0, $s7, $a0
        lb $v0, ($t0)
        seq $v0, $v0, 12
        jr $ra

# Opens cell $a0 if it is closed.
open:   li $v0, 0
        bnez $s4, back
        add $t0, $s7, $a0
        lb $t1, ($t0)
        bnez $t1, back
        lb $t1, hid($a0)
        beq $t1, 10, boom
        sb $t1, ($t0)
        la $a1, open
        beq $t1, 9, around
back:   jr $ra
boom:   li $s4, 1
        li $t2, 0
bare:   lb $t1, hid($t2)
        bne $t1, 10, bared
        add $t3, $s7, $t2
        lb $t4, ($t3)
        bnez $t4, bared
        sb $t1, ($t3)
bared:  addi $t2, $t2, 1
        blt $t2, $s3, bare
        li $t1, 13
        sb $t1, ($t0)
        jr $ra

# Calls routine $a1 on each neighbour of cell $a0, and adds up the results.
around: addi $sp, $sp, -20
        sw $ra, 0($sp)
        sw $a0, 4($sp)
        sw $a1, 8($sp)
        sw $zero, 12($sp)       # 0 to 8, row by row
        sw $zero, 16($sp)       # the sum
step:   lw $t0, 12($sp)
        beq $t0, 4, next
        li $t1, 3
        div $t0, $t1
        mflo $t2
        mfhi $t3
        lw $t0, 4($sp)
        div $t0, $s1
        mflo $t0
        mfhi $t1
        add $t0, $t0, $t2
        add $t1, $t1, $t3
        addi $t0, $t0, -1
        addi $t1, $t1, -1
        bltz $t0, next
        bge $t0, $s0, next
        bltz $t1, next
        bge $t1, $s1, next
        mul $a0, $t0, $s1
        add $a0, $a0, $t1
        lw $t0, 8($sp)
        jalr $t0
        lw $t0, 16($sp)
        add $t0, $t0, $v0
        sw $t0, 16($sp)
next:   lw $t0, 12($sp)
        addi $t0, $t0, 1
        sw $t0, 12($sp)
        blt $t0, 9, step
        lw $v0, 16($sp)
        lw $ra, 0($sp)
        addi $sp, $sp, 20
        jr $ra
