package format_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestWriteRefusesWhatWouldNotReadBack(t *testing.T) {
	for cause, game := range map[string]*record.Game{
		"the game is nil":       nil,
		"is not a result":       {Result: "Red won"},
		"a nil node":            {Root: record.Node{Children: []*record.Node{nil}}},
		"is not a piece":        {Start: xiangqi.Setup{Board: [xiangqi.Squares]xiangqi.Piece{200}}},
		"neither Red nor Black": {Start: xiangqi.Setup{Turn: 2}},
	} {
		for _, kind := range format.Writable() {
			var file bytes.Buffer
			writer, err := format.NewWriter(&file, format.WriteOptions{Format: kind})
			if err != nil {
				t.Fatal(err)
			}
			if _, err := writer.Write(game); err == nil || !strings.Contains(err.Error(), cause) || file.Len() > 0 {
				t.Errorf("%s wrote %d bytes and gave %v; want an error that says %q", kind, file.Len(), err, cause)
			}
		}
	}
}
