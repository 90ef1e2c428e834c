package train

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
)

func loadModel(path string) (*model, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m := new(model)
	err = gob.NewDecoder(bytes.NewReader(data)).Decode(m)
	if err != nil || len(m.Weights) != modelRows || len(m.Momentum) != modelRows || len(m.Variance) != modelRows {
		return nil, fmt.Errorf("%s is not a checkpoint of this network", path)
	}
	return m, nil
}

// save writes the network to path, and the checkpoint beside it.
func (m *model) save(path string) error {
	network, err := m.quantise().Encode()
	if err != nil {
		return err
	}
	if err := replaceFile(path, network); err != nil {
		return err
	}
	var checkpoint bytes.Buffer
	if err := gob.NewEncoder(&checkpoint).Encode(m); err != nil {
		return err
	}
	return replaceFile(checkpointPath(path), checkpoint.Bytes())
}

func checkpointPath(network string) string { return network + ".checkpoint" }

// replaceFile never leaves half a file behind, however the run ends.
func replaceFile(path string, data []byte) error {
	if err := os.WriteFile(path+".partial", data, 0o644); err != nil {
		return err
	}
	return os.Rename(path+".partial", path)
}
