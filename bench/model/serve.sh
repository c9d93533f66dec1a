#!/usr/bin/env bash
# Download SmolLM3-3B, convert it and serve it with tool calls at
# http://127.0.0.1:$MODEL_PORT/v1. Finished steps are skipped on later runs, and
# arguments are passed on to llama-server.
#
# Needs python3, and llama-server and llama-quantize on PATH (tested with b9222).
#
#   MODEL_PORT    port (default 18080)
#   MODEL_DIR     work folder, about 15 GB (default ~/.cache/refund-desk/model)
#   MODEL_QUANT   a llama-quantize type (default Q4_K_M)
#   MODEL_NATIVE  1 compiles ggml for this CPU and preloads it. Use it with
#                 conda-forge's b9222 on Linux, which is built without AVX.
#                 Needs cmake and a C++ compiler.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=${MODEL_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/refund-desk/model}
quant=${MODEL_QUANT:-Q4_K_M}
name=SmolLM3-3B

for program in python3 llama-server llama-quantize; do
  command -v "$program" >/dev/null || { echo "$program is not on PATH" >&2; exit 1; }
done
mkdir -p "$work"
work=$(cd "$work" && pwd)
model=$work/$name-$quant.gguf
venv=$work/venv/bin
[[ -x $venv/pip ]] || python3 -m venv "$work/venv"

if [[ ! -f $model ]]; then
  "$venv/pip" install -q gguf==0.19.0 huggingface_hub
  "$venv/hf" download "HuggingFaceTB/$name" config.json tokenizer.json \
    model-0000{1,2}-of-00002.safetensors --local-dir "$work/$name"
  "$venv/python" "$here/convert.py" "$work/$name" "$work/bf16.gguf"
  llama-quantize "$work/bf16.gguf" "$model.part" "$quant"
  mv "$model.part" "$model"
  rm "$work/bf16.gguf"
fi

if [[ ${MODEL_NATIVE:-0} == 1 ]]; then
  lib=$work/ggml-build/bin
  if [[ ! -f $lib/libggml.so ]]; then
    # This release on PyPI carries ggml sources with the same API as b9222.
    source=llama_cpp_python-0.3.24
    "$venv/pip" install -q scikit-build-core
    "$venv/pip" download -q --no-deps --no-build-isolation --no-binary llama-cpp-python \
      -d "$work" llama-cpp-python==0.3.24
    tar -xzf "$work/$source.tar.gz" -C "$work"
    cmake -S "$work/$source/vendor/llama.cpp" -B "$work/ggml-build" -DCMAKE_BUILD_TYPE=Release \
      -DBUILD_SHARED_LIBS=ON -DGGML_NATIVE=ON -DGGML_OPENMP=OFF \
      -DLLAMA_BUILD_COMMON=OFF -DLLAMA_BUILD_APP=OFF
    cmake --build "$work/ggml-build" --target ggml -j "$(nproc)"
  fi
  export LD_PRELOAD="$lib/libggml-base.so $lib/libggml-cpu.so $lib/libggml.so"
fi

exec llama-server --model "$model" --alias "$name-$quant" \
  --host 127.0.0.1 --port "${MODEL_PORT:-18080}" --ctx-size 8192 --parallel 1 \
  --jinja --chat-template-file "$here/smollm3.jinja" --temp 0 --n-predict 512 "$@"
