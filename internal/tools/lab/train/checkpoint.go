package train

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/wholefile"
)

func checkpointPath(network string) string { return network + ".checkpoint" }

func loadCheckpoint(network string, shape nnue.Shape) (*model, error) {
	data, err := os.ReadFile(checkpointPath(network))
	if err != nil {
		return nil, err
	}
	m := new(model)
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(m); err != nil || m.Shape != shape {
		return nil, fmt.Errorf("%s is not a checkpoint of a network of the shape %v", checkpointPath(network), shape)
	}
	return m, nil
}

func (m *model) saveCheckpoint(network string) error {
	var checkpoint bytes.Buffer
	if err := gob.NewEncoder(&checkpoint).Encode(m); err != nil {
		return err
	}
	return wholefile.Write(checkpointPath(network), checkpoint.Bytes())
}

// finish writes the network, and drops the checkpoint.
func (m *model) finish(network string) error {
	if err := wholefile.Write(network, m.quantise().Encode()); err != nil {
		return err
	}
	return os.Remove(checkpointPath(network))
}
