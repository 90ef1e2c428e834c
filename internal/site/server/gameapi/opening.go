package gameapi

import (
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// Opening is an opening as its moves classify it.
type Opening struct {
	Code string `json:"code" doc:"In ECCO, from A00 to E99" example:"C45"`
	Name string `json:"name" doc:"In the visitor's language"`
}

// OpeningOf returns the zero Opening if there is no code.
func OpeningOf(language *i18n.Language, code ecco.Code) Opening {
	return Opening{Code: string(code), Name: code.Name(language)}
}
