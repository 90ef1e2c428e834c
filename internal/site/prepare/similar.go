package prepare

import (
	"cmp"
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library/fold"
)

// SimilarNames returns players whom somebody may have meant by a name that finds
// nobody, those with the most games first.
func SimilarNames(ctx context.Context, games *library.Library, name string, limit int) ([]library.Suggestion, error) {
	var similar []library.Suggestion
	for _, part := range intactParts(name) {
		found, err := games.Suggest(ctx, part, "", limit)
		if err != nil {
			return nil, err
		}
		for _, player := range found {
			isListed := func(other library.Suggestion) bool { return other.Name == player.Name && other.Source == player.Source }
			if !slices.ContainsFunc(similar, isListed) {
				similar = append(similar, player)
			}
		}
	}
	slices.SortStableFunc(similar, func(a, b library.Suggestion) int { return cmp.Compare(b.Games, a.Games) })
	return similar[:min(len(similar), limit)], nil
}

// intactParts returns searches of which one still finds a name that has a single slip.
func intactParts(name string) []string {
	characters := []rune(fold.Text(name))
	switch length := len(characters); length {
	case 0, 1:
		return nil
	case 3:
		// One character of a Chinese name would match hundreds.
		return []string{string(characters[:2]), string(characters[1:]), string(characters[0]) + " " + string(characters[2])}
	default:
		return []string{string(characters[:length/2]), string(characters[length-length/2:])}
	}
}
