package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
)

func usual(n int, line string) {
	// usual:
	for i := 0; i < n; i++ {
		fmt.Println(line)
	}
}

func buffered(n int, line string) {
	// buffered:
	out := bufio.NewWriter(os.Stdout)
	for i := 0; i < n; i++ {
		fmt.Fprintln(out, line)
	}
	out.Flush()
}

func main() {
	way := map[string]func(int, string){"usual": usual, "buffered": buffered}[os.Args[1]]
	for requests := bufio.NewScanner(os.Stdin); requests.Scan(); os.Stderr.WriteString("done\n") {
		n, _ := strconv.Atoi(requests.Text())
		way(n, os.Args[2])
	}
}
