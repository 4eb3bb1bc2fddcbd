#!/bin/sh
# go-build.sh MAIN COMMAND...: builds a function with the driver, by a command that ends in the
# sources. Go rejects an import that is not used, so each of those that LeetCode implies is added
# only once the compiler has missed it. No edit moves a line.
main=$1
shift
folder=$(dirname "./$main") log=$TMPDIR/judge-log
for file in "$folder"/*.go; do
    sed -i 's/^[[:space:]]*package [[:alnum:]_]*/package main/; s/\bfunc  *main *(/func _(/' "$file"
done
cp judge-driver.txt "$folder/judge-driver.go"

# Whether the compiler misses the name, which it is told only once.
misses() {
    case "$added " in *" $1 "*) return 1 ;; esac
    grep -Eq "(undefined|undeclared name): $1\$" "$log" && added="$added $1"
}

# Go has min and max from 1.21 on.
add_builtin() {
    misses "$1" && cat >>"$folder/judge-driver.go" <<END
func $1[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
	~float32 | ~float64 | ~string](best T, others ...T) T {
	for _, other := range others {
		if other $2 best {
			best = other
		}
	}
	return best
}
END
}

added=
until "$@" "$folder/judge-driver.go" >"$log" 2>&1; do
    before=$added
    for package in bufio bytes cmp container/heap container/list container/ring errors fmt \
        index/suffixarray maps math math/big math/bits math/rand os reflect regexp slices sort \
        strconv strings sync time unicode unicode/utf8 unsafe; do
        if grep -q "\b${package##*/}\.[A-Z]" "./$main" && misses "${package##*/}"; then
            sed -i "s|^package main|&; import \"$package\"|" "./$main"
        fi
    done
    add_builtin min '<'
    add_builtin max '>'
    [ "$added" != "$before" ] || { cat "$log"; exit 1; }
done
