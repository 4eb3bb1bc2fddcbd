// Dijkstra's algorithm over container/heap.
package main

import (
	"container/heap"
	"fmt"
)

const last = 100000

type state struct{ seconds, position int }
type frontier []state

func (f frontier) Len() int            { return len(f) }
func (f frontier) Less(i, j int) bool  { return f[i].seconds < f[j].seconds }
func (f frontier) Swap(i, j int)       { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(s interface{}) { *f = append(*f, s.(state)) }
func (f *frontier) Pop() interface{} {
	s := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return s
}

func main() {
	var n, k int
	fmt.Scan(&n, &k)
	settled := make([]bool, last+1)
	open := &frontier{{0, n}}
	for {
		s := heap.Pop(open).(state)
		x := s.position
		if x == k {
			fmt.Println(s.seconds)
			return
		}
		if x < 0 || x > last || settled[x] {
			continue
		}
		settled[x] = true
		heap.Push(open, state{s.seconds, 2 * x})
		heap.Push(open, state{s.seconds + 1, x - 1})
		heap.Push(open, state{s.seconds + 1, x + 1})
	}
}
