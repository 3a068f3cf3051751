package minesweeper

// Progress returns the 3BV that the header shows as solved, which gives no cell away.
func (d *Device) Progress() int { return d.shownFigures().solved }

// Goal returns the Progress of a win, or 0 if the mines cannot be found.
func (d *Device) Goal() (amount int, unit string) {
	if mines, known := d.Mines(); known {
		_, amount = d.size.bbbv(mines, d.Cells())
	}
	return amount, "3BV"
}
