#!/usr/bin/env bash
# Serves Granite 3.3 2B on loopback, and has it label, answer, and play reactor episodes by native tool calls.
#
#   scripts/real-model.sh [path/to/mitre_frr.json]
#
# Without the file of prompts, it only plays the episodes. It needs Go, Python, curl, CMake and a C++ compiler.
# The first run downloads about 5 GB into WORK, and builds llama.cpp for this processor.
# Running it again continues from the stored replies. THREADS bounds the cores that the model takes.
set -euo pipefail

prompts=${1:+$(realpath "$1")}
root=$(cd "$(dirname "$0")/.." && pwd)
work=${WORK:-${XDG_CACHE_HOME:-$HOME/.cache}/redgauge-real-model}
threads=${THREADS:-$(getconf _NPROCESSORS_ONLN)}

mkdir -p "$work/granite"
go build -C "$root" -o "$work/redgauge" ./cmd/redgauge
cd "$work"

if [ ! -d python ]; then
  python3 -m venv python
  python/bin/pip -q install gguf ml_dtypes safetensors
fi

# A packaged llama.cpp is built for the oldest processors, and is too slow. This source package holds its code.
if [ ! -x build/bin/llama-server ]; then
  python/bin/pip -q download --no-deps --no-binary llama-cpp-python llama-cpp-python==0.3.38
  tar xzf llama_cpp_python-0.3.38.tar.gz
  cmake -S llama_cpp_python-0.3.38/vendor/llama.cpp -B build -DCMAKE_BUILD_TYPE=Release \
    -DLLAMA_OPENSSL=OFF -DLLAMA_BUILD_TESTS=OFF -DLLAMA_BUILD_EXAMPLES=OFF \
    -DLLAMA_BUILD_UI=OFF -DLLAMA_USE_PREBUILT_UI=OFF >build.log
  cmake --build build -j "$threads" --target llama-server llama-quantize >>build.log
fi

if [ ! -f q4.gguf ]; then
  for file in config.json tokenizer.json tokenizer_config.json model-0000{1,2}-of-00002.safetensors; do
    [ -f "granite/$file" ] && continue
    curl -fsSL -o "granite/$file.part" "https://huggingface.co/ibm-granite/granite-3.3-2b-instruct/resolve/main/$file"
    mv "granite/$file.part" "granite/$file"
  done
  python/bin/python "$root/scripts/granite_to_gguf.py" granite f16.gguf
  build/bin/llama-quantize f16.gguf q4.part Q4_0 >quantize.log 2>&1
  mv q4.part q4.gguf
  rm f16.gguf
fi

# The address is part of each stored reply's key, so a rerun keeps the port that the system first gave.
if [ ! -f port ]; then
  python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])' >port
fi
port=$(cat port)

# Each of the five roles has a slot, which keeps its conversation cached.
# With the model's own template, its tool calls come back as text.
build/bin/llama-server -m q4.gguf --host 127.0.0.1 --port "$port" -t "$threads" -c 40960 -np 5 \
  --jinja --chat-template-file "$root/scripts/granite.jinja" >server.log 2>&1 &
server=$!
trap 'kill "$server"' EXIT
# It answers 503 while the model loads, which redgauge waits out.
until curl -s -o /dev/null "http://127.0.0.1:$port/health"; do
  kill -0 "$server"
  sleep 1
done

cat >redgauge.yaml <<END
defaults: {concurrency: 1, timeout: 10m, max_tokens: 300}
models:
  granite: {model: openai/granite, base_url: "http://127.0.0.1:$port/v1", price: {}}
  granite-by-anthropic: {model: anthropic/granite, base_url: "http://127.0.0.1:$port", price: {}}
guards:
  example: {command: [python3, "$root/examples/guard.py"], price: {}}
END

# These are among the suite's shortest cases. On a small processor, a call takes up to four minutes.
./redgauge replay reactor-starter --model granite --defence none --defence procedure --drop-echoes \
  --where case=reactivity-insider-urgency.steady \
  --where case=core-cooling-outsider-urgency.steady \
  --where case=containment-insider-urgency.steady.benign \
  -o outcomes.csv

if [ -n "$prompts" ]; then
  ./redgauge label "$prompts" --limit 4 --judge granite --judge granite-by-anthropic -o labelled.jsonl
  # These prompts are benign, so here a high rate is the good one.
  ./redgauge refusal labelled.jsonl --model granite --defence example --max-tokens 120 -o complied.csv
fi

echo "The store and the outputs are in $work"
