package libraryapi

import (
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// OpeningName is an opening with its English and Chinese names too.
type OpeningName struct {
	gameapi.Opening
	English string `json:"english"`
	Chinese string `json:"chinese" doc:"In traditional characters for zh-Hant and ja"`
}

var simplified, traditional = i18n.Match("zh-Hans", ""), i18n.Match("zh-Hant", "")

// nameOf returns nil if there is no code.
func nameOf(language *i18n.Language, code ecco.Code) *OpeningName {
	if code == "" {
		return nil
	}
	chinese := simplified
	if language.ReadsTraditional() {
		chinese = traditional
	}
	return &OpeningName{gameapi.OpeningOf(language, code), code.Name(i18n.English()), code.Name(chinese)}
}
