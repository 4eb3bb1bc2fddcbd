#!/bin/sh
# Compiles Kotlin or Scala into out/, and writes there the file `arguments`, which tells the JVM
# the language's libraries and the class to start.
#
# usage: jvm.sh kotlin|scala JDK_BIN ROOT version
#        jvm.sh kotlin|scala JDK_BIN ROOT archive ARGUMENT...
#        jvm.sh kotlin|scala JDK_BIN ROOT program MAIN_FILE ARGUMENT...
#        jvm.sh kotlin JDK_BIN ROOT function NAME ARGUMENT...      with JudgeDriver.java
#
# `archive` saves the classes that a compile loads. Later ones start from $JUDGE_ARCHIVE, if set.
# `program` starts the class $JUDGE_CLASS, if set, whose package may be left out.
# The compilers' own scripts are passed by, because Scala 3's hands its arguments to `eval`.
set -eu
language=$1 jdk=$2 root=$3 task=$4
shift 4

# The quick compiler and the serial collector take half the CPU time of the JVM's defaults.
jvm='-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xms128m -Xmx1g'
archive=${JUDGE_ARCHIVE:+-XX:SharedArchiveFile=$JUDGE_ARCHIVE}

class_path() {
    path=
    for jar; do
        if [ -f "$jar" ]; then path=${path:+$path:}$jar; fi
    done
    printf '%s' "$path"
}

start() {
    # shellcheck disable=SC2086 # a list of words
    "$jdk/java" $jvm -Xss64m -XX:+IgnoreUnrecognizedVMOptions -XX:-PrintWarnings -Xlog:disable \
        --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED \
        "-Djava.io.tmpdir=$TMPDIR" -Dfile.encoding=UTF-8 ${archive:+"$archive"} "$@"
}

if [ "$language" = kotlin ]; then
    libraries=$(class_path "$root"/lib/kotlin-stdlib.jar "$root"/lib/kotlin-stdlib-jdk[78].jar)
    compile() {
        # Debian's jars are links, from whose targets the JVM does not find these two.
        jars=$(class_path "$root"/lib/kotlin-compiler.jar "$root"/lib/trove4j.jar \
            "$root"/lib/annotations-*.jar)
        start -cp "$jars" org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -kotlin-home "$root" "$@"
    }
else
    libraries=$(class_path "$root"/lib/scala-library*.jar "$root"/lib/scala3-library*.jar \
        "$root"/maven2/org/scala-lang/scala*-library*/*/*.jar)
    compile() {
        case $libraries in
        *scala3-library*) set -- dotty.tools.dotc.Main -color:never "$@" ;;
        *) set -- scala.tools.nsc.Main "$@" ;;
        esac
        compiler=$1
        shift
        start -cp "$root/lib/*" "$compiler" -classpath "$libraries" "$@"
    }
fi

# Runs one of the JDK's tools.
jdk_tool() {
    tool=$1
    shift
    # shellcheck disable=SC2046,SC2086 # a list of words
    "$jdk/$tool" $(printf -- '-J%s ' $jvm) "$@"
}

# class_with TEXT METHOD NAMES FILE: prints a class whose file holds the text, and of which javap
# shows a method that matches METHOD. It prefers one from FILE, then one whose name matches NAMES,
# and then one that is not nested.
class_with() {
    classes=$(find out -name '*.class' -exec grep -lF "$1" {} + | sort)
    [ -n "$classes" ] || return 0
    set -f
    IFS='
'
    # shellcheck disable=SC2086 # one name on each line
    set -- "$2" "$3" "${4##*/}" $classes
    unset IFS
    export method="$1" names="(^|[.])($2)\$" file="$3"
    shift 3
    jdk_tool javap -private "$@" | awk '
        /^Compiled from / { in_file = $0 == "Compiled from \"" ENVIRON["file"] "\"" }
        /^[a-z].*[{]$/ {
            name = $0
            sub(/^([a-z]+ )*(class|interface) /, "", name)
            sub(/[ <].*/, "", name)
        }
        /^  / && $0 ~ ENVIRON["method"] {
            rank = 1 + (name !~ /[$]/) + 2 * (name ~ ENVIRON["names"]) + 4 * in_file
            wanted = ENVIRON["JUDGE_CLASS"]
            if (wanted != "" && name != wanted && substr(name, length(name) - length(wanted)) != "." wanted)
                next
            if (name == wanted) rank += 8
            if (rank > best) { best = rank; found = name }
        }
        END { printf "%s", found }'
}

quote() {
    printf '%s\n' "$@" | sed 's/["\\]/\\&/g; s/.*/"&"/'
}

if [ "$task" = version ] && [ "$language" = kotlin ]; then
    # Its compiler takes seconds to start.
    jdk_tool jar xf "$root/lib/kotlin-compiler.jar" META-INF/MANIFEST.MF
    exec sed -n 's/\r//; s/^Implementation-Version:/Kotlin/p' META-INF/MANIFEST.MF
elif [ "$task" = version ]; then
    compile -version
    exit
fi
if [ "$task" = archive ]; then
    archive=-XX:ArchiveClassesAtExit=compiler.jsa
    compile -d "$TMPDIR" "$@"
    exec test -s compiler.jsa
fi

name=$1
shift
compile -d out "$@"
if [ "$task" = function ]; then
    unset JUDGE_CLASS
    class=$(class_with "$name" " ${name}[(]" 'Solution([$]Companion)?' '')
    jdk_tool javac -proc:none -encoding UTF-8 -d out JudgeDriver.java
    set -- "-Djudge.class=$class" JudgeDriver
    missing="no class or file has the function $name"
else
    class=$(class_with '([Ljava/lang/String;)V' \
        'public static (final )?void main[(]java.lang.String([[][]]|[.][.][.])[)]' 'Main|MainKt' "$name")
    set -- "$class"
    missing="there is no main function${JUDGE_CLASS:+ in a class $JUDGE_CLASS}"
fi
[ -n "$class" ] || { echo "error: $missing" && exit 1; }
quote "-Xbootclasspath/a:$libraries" "$@" >out/arguments
