#!/bin/sh
# Compiles Kotlin or Scala into out/, and writes there the file `arguments`, which tells the JVM
# the language's libraries and the class to start.
#
# usage: jvm.sh kotlin|scala JDK_BIN ROOT version
#        jvm.sh kotlin|scala JDK_BIN ROOT program MAIN_FILE ARGUMENT...
#
# The compilers' own scripts are passed by, because Scala 3's hands its arguments to `eval`.
set -eu
language=$1 jdk=$2 root=$3 task=$4
shift 4

# The quick compiler and the serial collector take half the CPU time of the JVM's defaults.
jvm='-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xms128m -Xmx1g'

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
        "-Djava.io.tmpdir=$TMPDIR" -Dfile.encoding=UTF-8 "$@"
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

# Prints the class with a main method: by choice one from the main file, and then one named Main.
main_class() {
    find out -name '*.class' -exec grep -lF '([Ljava/lang/String;)V' {} + | sort | tr '\n' '\0' |
        xargs -0r "$jdk/javap" -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData |
        file=${1##*/} awk '
            /^Compiled from / { in_main_file = $0 == "Compiled from \"" ENVIRON["file"] "\"" }
            /^[a-z].*[{]$/ { name = $0; sub(/^([a-z]+ )*(class|interface) /, "", name)
                             sub(/[ <].*/, "", name) }
            /^  public static (final )?void main\(java.lang.String(\[\]|\.\.\.)\)/ {
                rank = 1 + (name !~ /[$]/) + 2 * (name ~ /(^|\.)Main(Kt)?$/) + 4 * in_main_file
                if (rank > best) { best = rank; found = name }
            }
            END { printf "%s", found }'
}

quote() {
    printf '%s\n' "$@" | sed 's/["\\]/\\&/g; s/.*/"&"/'
}

if [ "$task" = version ]; then
    compile -version >version 2>&1 || { cat version && exit 1; }
    exec sed 's/^info: //' version
fi

main=$1
shift
compile -d out "$@"
class=$(main_class "$main")
if [ -z "$class" ]; then
    echo "$main: error: there is no main function"
    exit 1
fi
quote "-Xbootclasspath/a:$libraries" "$class" >out/arguments
