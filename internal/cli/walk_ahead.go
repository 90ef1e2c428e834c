package cli

import (
	"context"
	"io"
	"iter"
	"runtime"

	"github.com/chuhe-xiangqi/chuhe/format"
)

// Files are read in batches, several at once. Games are handed over in parcels
// of about the same size in the source, which bounds what waits in memory.
const (
	filesInBatch  = 64
	bytesInParcel = 128 << 10
	mostReaders   = 4
)

// An arrival is one game, or one failure, of an input.
type arrival struct {
	index int // of the input
	entry format.Entry
	err   error
}

// arrivals returns everything in the inputs, in order, while it reads ahead.
// The readers stop when the loop does, except that one which waits for a pipe
// stops at its next game.
func (w *gameWalk) arrivals(ctx context.Context) iter.Seq[arrival] {
	return func(yield func(arrival) bool) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		readers := min(runtime.GOMAXPROCS(0)+1, mostReaders)
		var batches []chan []arrival
		for next := 0; next < len(w.inputs) || len(batches) > 0; batches = batches[1:] {
			for ; next < len(w.inputs) && len(batches) < readers; next += filesInBatch {
				parcels := make(chan []arrival, 1)
				batches = append(batches, parcels)
				go w.readBatch(ctx, next, parcels)
			}
			for parcel := receive(ctx, batches[0]); parcel != nil; parcel = receive(ctx, batches[0]) {
				for _, arrived := range parcel {
					if ctx.Err() != nil || !yield(arrived) {
						return
					}
				}
			}
			if ctx.Err() != nil {
				return
			}
		}
	}
}

func receive(ctx context.Context, parcels <-chan []arrival) []arrival {
	select {
	case parcel := <-parcels:
		return parcel
	case <-ctx.Done():
		return nil
	}
}

func (w *gameWalk) readBatch(ctx context.Context, first int, parcels chan<- []arrival) {
	defer close(parcels)
	var parcel []arrival
	var source meteredReader
	send := func() {
		select {
		case parcels <- parcel:
		case <-ctx.Done():
		}
		parcel, source.count = nil, 0
	}

	for index := first; index < min(first+filesInBatch, len(w.inputs)) && ctx.Err() == nil; index++ {
		file, err := w.inputs[index].open(w.con)
		if err != nil {
			parcel = append(parcel, arrival{index: index, err: err})
			continue
		}
		source.Reader = file
		for entry, err := range format.Read(&source, w.options) {
			if parcel = append(parcel, arrival{index, entry, err}); source.count >= bytesInParcel {
				send()
			}
			if ctx.Err() != nil {
				break
			}
		}
		file.Close()
	}
	send()
}

type meteredReader struct {
	io.Reader
	count int
}

func (m *meteredReader) Read(buffer []byte) (int, error) {
	size, err := m.Reader.Read(buffer)
	m.count += size
	return size, err
}
