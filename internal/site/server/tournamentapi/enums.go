package tournamentapi

import (
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
)

// These types put the service's lists into the schema, which an enum tag could
// only spell by hand.
type (
	formatName   tournament.Format
	venueName    tournament.Venue
	resultName   tournament.Result
	reportName   tournament.Result
	refusalName  tournament.Refusal
	tieBreakName crosstable.TieBreak
	noteName     crosstable.Note
)

func (formatName) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	return withEnum(schema, tournament.Formats())
}

func (venueName) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	return withEnum(schema, tournament.Venues())
}

func (resultName) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	return withEnum(schema, tournament.Results())
}

func (reportName) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	unplayed := func(result tournament.Result) bool { return !result.Played() }
	return withEnum(schema, slices.DeleteFunc(tournament.Results(), unplayed))
}

func (refusalName) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	return withEnum(schema, tournament.Refusals())
}

func (tieBreakName) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	return withEnum(schema, crosstable.TieBreaks())
}

func (noteName) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	return withEnum(schema, crosstable.Notes())
}

func withEnum[T ~string](schema *huma.Schema, values []T) *huma.Schema {
	schema.Enum = viewAll(values, func(value T) any { return string(value) })
	schema.PrecomputeMessages()
	return schema
}
