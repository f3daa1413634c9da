package index

// pages is a section that is read a block at a time, as it is used, and kept. A
// binary search then costs a dozen reads rather than the whole section.
type pages struct {
	file    *file
	section int
	skew    int // where in its first block the section starts
	bytes   []byte
	isRead  []bool // of each block
}

func (f *file) pages(section int) *pages {
	p := &pages{file: f, section: section, skew: f.starts[section] % blockSize, bytes: make([]byte, f.size(section))}
	p.isRead = make([]bool, (p.skew+len(p.bytes))/blockSize+1)
	return p
}

func (p *pages) get(from, to int) []byte {
	if from < 0 || from > to || to > len(p.bytes) {
		fail("an offset is out of range")
	}
	for block := (p.skew + from) / blockSize; block*blockSize < p.skew+to; block++ {
		if !p.isRead[block] {
			start := block*blockSize - p.skew
			copy(p.bytes[max(start, 0):], p.file.peek(p.section, max(start, 0), min(start+blockSize, len(p.bytes))))
			p.isRead[block] = true
		}
	}
	return p.bytes[from:to]
}
