// meter N [fixed]: decodes numbers straight from a file.
package main

import (
	"bufio"
	"encoding/binary"
	"io"
	"os"
	"strconv"
)

func sumReadings(in io.Reader, count int) (sum uint32) {
	for reading := uint32(0); count > 0 && binary.Read(in, binary.BigEndian, &reading) == nil; count-- {
		sum += reading
	}
	return sum
}

func main() {
	count, _ := strconv.Atoi(os.Args[1])
	var in io.Reader
	in, _ = os.Open("readings")
	if len(os.Args) > 2 {
		in = bufio.NewReader(in)
	}
	os.Exit(int(sumReadings(in, count)))
}
