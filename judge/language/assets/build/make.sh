#!/bin/sh
# Runs a submitter's Makefile, and leaves as out/program the executable that it made of the main
# source. Arguments: the Makefile, the main source and the judge's compiler.
makefile=$1 main=${2##*/} top=$PWD
PATH=${3%/*}:$PATH
if ! command -v make >/dev/null; then
    echo "make: No such file or directory. To get it: apt install make"
    exit 1
fi

# A program is optimized as any other is, unless its Makefile says how. This compiler may warn of
# more than its author's did, and a sanitizer cannot work under the limits of a test.
mkdir "$TMPDIR/compilers" || exit
for name in cc gcc c++ g++ clang clang++; do
    compiler=$(command -v "$name") || continue
    printf '#!/bin/sh\nexec "%s" -O2 -DONLINE_JUDGE "$@" -Wno-error -fno-sanitize=all\n' \
        "$compiler" >"$TMPDIR/compilers/$name"
    chmod +x "$TMPDIR/compilers/$name"
done

# The Makefile may have a target named "out". One that fails, such as its tests, does not matter.
rmdir out 2>/dev/null
(cd "./$(dirname "./$makefile")" && PATH=$TMPDIR/compilers:$PATH make -s -k -f "${makefile##*/}")

# An executable names the sources that it was built from, unless it is stripped.
find . -type f -perm -u+x ! -name '*.so' ! -name '*.so.*' | while IFS= read -r file; do
    [ "$(head -c 4 "$file" | tr -d '\0')" = "$(printf '\177ELF')" ] || continue
    if tr '\0' '\n' <"$file" | grep -aqxF -e "$main"; then
        printf '%s\n' "$file" >>"$TMPDIR/named"
    elif ! grep -aqF .symtab "$file"; then
        printf '%s\n' "$file" >>"$TMPDIR/stripped"
    fi
done
found=$TMPDIR/named
[ -e "$found" ] || found=$TMPDIR/stripped
if [ ! -e "$found" ]; then
    echo "make built no executable from $main"
    exit 1
fi
if [ "$(wc -l <"$found")" -gt 1 ]; then
    grep -iv 'test\|debug' "$found" >"$TMPDIR/others"
    if [ "$(wc -l <"$TMPDIR/others")" -ne 1 ]; then
        echo "make built several executables, and its first target should build only the program:"
        cat "$found"
        exit 1
    fi
    found=$TMPDIR/others
fi
mv "$(cat "$found")" "$TMPDIR/program" && rm -rf "$top/out" && mkdir "$top/out" &&
    mv "$TMPDIR/program" "$top/out/program"
