package xqf

// padSource is the constant that the format masks with the file's key.
const padSource = "[(C) Copyright Mr. Dong Shiwei.]"

// keys undo the scrambling of versions after 10. The zero value changes nothing.
type keys struct {
	pieces, from, to byte
	length           uint32
	pad              [len(padSource)]byte
}

func keysOf(header []byte) keys {
	var k keys
	if header[atVersion] <= lastPlainVersion {
		return k
	}
	key := header[atKey:]
	mix := func(x byte) byte { return 54*x*x + 221 }
	k.pieces = mix(key[1]) * key[1]
	k.from = mix(key[2]) * k.pieces
	k.to = mix(key[3]) * k.from
	k.length = (uint32(key[0])<<8|uint32(key[1]))%32000 + 767
	for i := range k.pad {
		k.pad[i] = padSource[i] & (key[i%4]&header[atMask] | header[atOr+i%4])
	}
	return k
}
