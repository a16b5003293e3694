#!/bin/bash
# Usage: run.sh FOLDER
# Generates the project in a new FOLDER, fills it in, builds and installs it, and checks a call.
set -euo pipefail
example=$(cd "$(dirname "$0")" && pwd)
mkdir "$1"
cd "$1"
eval "$(ksan env --dir toolkit)"

msopgen gen -i "$example/scaled_add.json" -c ai_core-ascend910b -lan cpp -out ScaledAdd
cp -r "$example/op_host" "$example/op_kernel" ScaledAdd
echo 'add_ops_compile_options(ALL OPTIONS -sanitizer)' >>ScaledAdd/op_kernel/CMakeLists.txt
bash ScaledAdd/build.sh
bash ScaledAdd/build_out/custom_opp_*.run

api=$ASCEND_OPP_PATH/vendors/customize/op_api
g++ -std=c++11 -g "$example/caller.cpp" -o caller -I"$ASCEND_HOME_PATH/include" -I"$api/include" \
  -L"$ASCEND_HOME_PATH/lib64" -L"$api/lib" -lascendcl -lcust_opapi -lnnopbase
ksan --tool=all --leak-check=yes -- ./caller
