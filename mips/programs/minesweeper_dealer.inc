# The dealer: a device that tells the program its mode, and hands it the layouts
# that it cannot make itself. Where there is none, as in MARS, its addresses are
# plain memory that reads 0, and the game is played by the course's rules.

        .text
# take_mine_count: asks how many mines there are, which a size can say only up to 255.
take_mine_count:
        lw      $t0, DEALER_MINES
        sw      $t0, mine_count
        jr      $ra

# deal_mines: lays the dealer's mines, or scatters them if it leaves that to us.
#   $a0  the cell of the first click
deal_mines:
        la      $t0, field
        subu    $t0, $a0, $t0           # 0xRRCC
        sw      $t0, DEALER_CLICK
        lw      $t0, DEALER_NEXT
        beqz    $t0, scatter_mines      # It returns to our caller.

        addiu   $sp, $sp, -4
        sw      $ra, 0($sp)
deal_next:
        move    $a0, $t0                # A mine is written like a click on it.
        jal     clicked_cell
        move    $a0, $v0
        jal     lay_mine
        lw      $t0, DEALER_NEXT
        bnez    $t0, deal_next

        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra
