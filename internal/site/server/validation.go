package server

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

const (
	// maxValues bounds all the lists and objects of a body together. huma builds
	// every value, and a complaint about it, before it looks at any list's length.
	maxValues = 250_000

	maxDefects      = 10
	maxDefectLength = 200 // characters
)

var errTooManyValues = errors.New("too many values")

func boundedJSON() huma.Format {
	format := huma.DefaultJSONFormat
	format.Unmarshal = func(content []byte, into any) error {
		if countValues(content) > maxValues {
			return errTooManyValues
		}
		return json.Unmarshal(content, into)
	}
	return format
}

// countValues counts the entries of all lists and objects, and an empty one as
// having one. It allocates nothing, and leaves it to the parser to find faults.
func countValues(content []byte) (count int) {
	inString := false
	for i := 0; i < len(content); i++ {
		switch c := content[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case !inString && (c == ',' || c == '[' || c == '{'):
			count++
		}
	}
	return count
}

// requestProblem reports the first things that huma finds wrong with a request.
func requestProblem(status int, message string, causes ...error) huma.StatusError {
	if status >= http.StatusInternalServerError {
		// huma's word for a body that broke off.
		status = http.StatusBadRequest
	}
	var defects []InputDefect
	var descriptions []string
	for _, cause := range causes[:min(len(causes), maxDefects)] {
		detail, ok := cause.(*huma.ErrorDetail)
		if !ok {
			continue
		}
		// huma passes on only the text of a parser's error.
		if detail.Message == errTooManyValues.Error() {
			return Refuse(http.StatusUnprocessableEntity, "problem.too-many-values", "Limit", maxValues)
		}
		defect := InputDefect{Location: Shorten(detail.Location, maxDefectLength), Message: Shorten(detail.Message, maxDefectLength)}
		defects = append(defects, defect)
		descriptions = append(descriptions, defect.Location+": "+defect.Message)
	}
	if len(descriptions) > 0 {
		message = strings.Join(descriptions, "; ")
	}
	problem := Refuse(status, "problem.bad-request", "Reason", message)
	problem.Errors = defects
	return problem
}
