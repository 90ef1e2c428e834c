package class

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/curriculum"
	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// Reasons for refusing a choice.
var (
	ErrNoMaterial    = errors.New("that is neither one of the coach's sets nor a part of the path")
	ErrEmptyMaterial = errors.New("the set has no exercise")
)

// Choice names what homework is made from.
type Choice struct {
	Set     string // a set of exercises: one of the coach's own, or a stage of the path
	Chapter string // of the stage, or empty for all of it
}

// CoachSet returns the ID that package teach has for the set, unless it is a stage.
func (c Choice) CoachSet() (id string, isOne bool) {
	return strings.CutPrefix(c.Set, teach.ExerciseSet(""))
}

// HasWorksheet reports whether it can be printed. The first stage's exercises need a screen.
func (c Choice) HasWorksheet() bool { return c.Set != learn.Set }

// Material is what a Choice holds today. A coach's later edits change it.
type Material struct {
	Choice
	Items []string

	set      teach.Set // with whole items only if it is detailed, and with answers only in a Grid
	stage    curriculum.Stage
	chapters []curriculum.Chapter
}

// Title is ShortTitle with a chapter's stage.
func (m Material) Title(language *i18n.Language) string {
	if m.Chapter == "" {
		return m.ShortTitle(language)
	}
	return m.stage.Name(language) + " · " + m.ShortTitle(language)
}

// ShortTitle returns the name of the set, the stage or the chapter.
func (m Material) ShortTitle(language *i18n.Language) string {
	switch {
	case m.stage.ID == "":
		return m.set.Title
	case m.Chapter == "" || len(m.chapters) == 0:
		return m.stage.Name(language)
	default:
		return m.chapters[0].Name(language)
	}
}

// Questions returns the coach's set of the material of OpenHomework, which has no answers.
// It is empty for a part of the path.
func (m Material) Questions() teach.Set { return m.set }

// Caption is what introduces an item. Either part may be empty.
type Caption struct{ Title, Intro string }

// Captions returns one for each item of the material of a Grid, or of OpenHomework.
func (m Material) Captions(language *i18n.Language) (captions []Caption) {
	for _, item := range m.set.Items {
		captions = append(captions, Caption{Title: item.Title})
	}
	for _, chapter := range m.chapters {
		caption := Caption{chapter.Name(language), chapter.Intro(language)}
		captions = append(captions, slices.Repeat([]Caption{caption}, len(chapter.Items))...)
	}
	return captions
}

// fromPath has no items if the path has no such part.
func fromPath(choice Choice) Material {
	material := Material{Choice: choice}
	for _, stage := range curriculum.Stages() {
		if stage.Set() == choice.Set {
			material.stage = stage
		}
	}
	for _, chapter := range material.stage.Chapters {
		if choice.Chapter == "" || choice.Chapter == chapter.ID {
			material.chapters = append(material.chapters, chapter)
			material.Items = append(material.Items, chapter.Items...)
		}
	}
	return material
}

func fromSet(set teach.Set) Material {
	material := Material{Choice: Choice{Set: teach.ExerciseSet(set.ID)}, set: set}
	for _, item := range set.Items {
		material.Items = append(material.Items, item.ID)
	}
	return material
}

// materials returns the title and the items of each choice, in one query at most.
func (s *Service) materials(ctx context.Context, choices ...Choice) ([]Material, error) {
	var ids []string
	for _, choice := range choices {
		if id, isCoachSet := choice.CoachSet(); isCoachSet {
			ids = append(ids, id)
		}
	}
	outlines, err := teach.Outlines(ctx, s.DB, ids)
	materials := make([]Material, len(choices))
	for i, choice := range choices {
		if id, isCoachSet := choice.CoachSet(); isCoachSet {
			materials[i] = fromSet(outlines[id])
		} else {
			materials[i] = fromPath(choice)
		}
	}
	return materials, err
}

// detailedMaterial also reads what the captions need, in two queries at most.
func (s *Service) detailedMaterial(ctx context.Context, homework Homework) (Material, error) {
	id, isCoachSet := homework.CoachSet()
	if !isCoachSet {
		return fromPath(homework.Choice), nil
	}
	set, err := s.Sets.Questions(ctx, homework.Coach, id)
	return fromSet(set), err
}

// answeredMaterial is detailedMaterial with the answers of the coach's own set.
func (c *Coach) answeredMaterial(ctx context.Context, homework Homework) (Material, error) {
	id, isCoachSet := homework.CoachSet()
	if !isCoachSet {
		return fromPath(homework.Choice), nil
	}
	set, err := teach.Load(ctx, c.service.DB, c.Coach, id)
	return fromSet(set), err
}

// Offer is what a coach can choose from.
type Offer struct {
	Sets   []teach.Set  // their own that have items, the latest first
	Stages [][]Material // each stage as a whole, followed by its chapters
}

// Offer returns all that the coach can set.
func (c *Coach) Offer(ctx context.Context) (offer Offer, err error) {
	offer.Sets, err = teach.List(ctx, c.service.DB, c.Coach)
	offer.Sets = slices.DeleteFunc(offer.Sets, func(set teach.Set) bool { return set.Size == 0 })
	for _, stage := range curriculum.Stages() {
		parts := []Material{fromPath(Choice{Set: stage.Set()})}
		for _, chapter := range stage.Chapters {
			parts = append(parts, fromPath(Choice{stage.Set(), chapter.ID}))
		}
		offer.Stages = append(offer.Stages, parts)
	}
	return offer, err
}

func (c *Coach) requireAssignable(ctx context.Context, tx *store.Tx, choice Choice) error {
	id, isCoachSet := choice.CoachSet()
	if !isCoachSet {
		if len(fromPath(choice).Items) == 0 {
			return ErrNoMaterial
		}
		return nil
	}
	set, err := teach.Find(ctx, tx, id)
	switch {
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return err
	case set.Owner != c.Coach, choice.Chapter != "":
		return ErrNoMaterial
	case set.Size == 0:
		return ErrEmptyMaterial
	default:
		return nil
	}
}
