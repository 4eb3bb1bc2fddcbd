#!/bin/sh
# Compiles C# into out/program.exe, which RUNTIME then runs. That is either `dotnet` or `mono`.
#
# usage: csharp.sh RUNTIME version
#        csharp.sh RUNTIME program implicit|explicit ARGUMENT...
#
# With `implicit`, .NET gives the sources the `using` lines that a new project of its own has.
# Each compiler is started by `exec`. It needs /proc/self, which Landlock denies to a child.
set -eu
runtime=$1 home=${1%/*} task=$2

newest() {
    printf '%s\n' "$@" | sort -V | tail -n 1
}

# This calls the compiler itself, since `dotnet build` takes seconds and wants the network.
compile_for_dotnet() {
    references=$(newest "$home"/packs/Microsoft.NETCore.App.Ref/*/ref/net*)
    printf '"-r:%s"\n' "$references"/*.dll >judge-references.rsp
    if [ "$usings" = implicit ]; then
        printf 'global using global::System%s;\n' '' .Collections.Generic .IO .Linq .Threading \
            .Threading.Tasks >judge-usings.cs
        set -- "$@" judge-usings.cs
    fi
    cat >out/program.runtimeconfig.json <<END
{"runtimeOptions": {"rollForward": "Major",
  "framework": {"name": "Microsoft.NETCore.App", "version": "${references##*/net}.0"}}}
END
    exec "$runtime" "$compiler" -nologo -noconfig -debug:embedded @judge-references.rsp "$@"
}

compile_for_mono() {
    exec "$home/mcs" -langversion:latest -debug -r:System.Numerics "$@"
}

if [ "${runtime##*/}" = dotnet ]; then
    compiler=$(newest "$home"/sdk/*/Roslyn/bincore/csc.dll)
    [ -f "$compiler" ] || { echo "it has no SDK" && exit 1; }
    sdk=${compiler#"$home/sdk/"}
    if [ "$task" = version ]; then
        echo ".NET SDK ${sdk%%/*}"
        exec "$runtime" "$compiler" -version
    fi
    compile=compile_for_dotnet
else
    [ "$task" = program ] || exec "$home/mcs" --version
    compile=compile_for_mono
fi
usings=$3
shift 3
$compile -codepage:65001 -out:out/program.exe "$@"
