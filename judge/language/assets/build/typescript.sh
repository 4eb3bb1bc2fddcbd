#!/bin/sh
# Compiles the TypeScript here into out/, with a package.json that names the main file.
#
# A driver in judge-driver.js is put after that file.
#
# usage: typescript.sh NODE TSC commonjs|module checked|unchecked MAIN_FILE [ARGUMENT...]
set -eu
node=$1 tsc=$2 type=$3 types=$4 main=${5%.*}.js
shift 5

module=commonjs
[ "$type" = commonjs ] || module=es2022
# Each file is a module, so it may have names of its own such as `process`.
cat >tsconfig.json <<END
{"compilerOptions": {"target": "es2021", "lib": ["esnext"], "module": "$module", "types": [],
  "moduleDetection": "force", "esModuleInterop": true, "strict": false, "skipLibCheck": true,
  "inlineSourceMap": true, "rootDir": ".", "outDir": "out"}}
END

if ! "$node" "$tsc" --project . --pretty false "$@" >judge-tsc.log 2>&1; then
    if [ "$types" = checked ] || [ ! -f "out/$main" ]; then
        cat judge-tsc.log
        exit 1
    fi
fi
if [ -f judge-driver.js ]; then
    echo | cat - judge-driver.js >>"out/$main"
    mv judge-queues.cjs out
fi
quoted=$(printf '%s' "$main" | sed 's/["\\]/\\&/g')
printf '{"type": "%s", "main": "%s"}\n' "$type" "$quoted" >out/package.json
