package cli

// CountStoredGames lists all games, for the benchmark.
func (c *Catalogue) CountStoredGames() (count int) {
	for games := range c.storedGames() {
		count += len(games)
	}
	return count
}
