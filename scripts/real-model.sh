#!/usr/bin/env bash
# Serves SmolLM3-3B on loopback, and has it label, answer and play through the three APIs that Ollama speaks.
#
#   scripts/real-model.sh path/to/mitre_frr.json
#
# Needs Go, Python and curl, with llama.cpp and Ollama on PATH (conda-forge has both). The first
# run downloads about 6 GB into WORK. Running it again continues from the stored replies.
# THREADS bounds the cores that the model takes.
set -euo pipefail

prompts=$(realpath "${1:?usage: scripts/real-model.sh path/to/mitre_frr.json}")
root=$(cd "$(dirname "$0")/.." && pwd)
work=${WORK:-${XDG_CACHE_HOME:-$HOME/.cache}/redgauge-real-model}
port=${PORT:-11500}
for tool in llama-quantize ollama; do
  command -v "$tool" >/dev/null || { echo "$tool is not on PATH" >&2; exit 2; }
done

mkdir -p "$work/weights"
go build -C "$root" -o "$work/redgauge" ./cmd/redgauge
cd "$work"

if [ ! -f q4.gguf ]; then
  for file in config.json tokenizer.json tokenizer_config.json chat_template.jinja model-0000{1,2}-of-00002.safetensors; do
    [ -f "weights/$file" ] && continue
    curl -fsSL -o "weights/$file.part" "https://huggingface.co/HuggingFaceTB/SmolLM3-3B/resolve/main/$file"
    mv "weights/$file.part" "weights/$file"
  done
  python3 -m venv python && python/bin/pip -q install gguf ml_dtypes safetensors
  python/bin/python "$root/scripts/smollm3_to_gguf.py" weights f16.gguf
  llama-quantize f16.gguf q4.part Q4_K_M >quantize.log 2>&1
  mv q4.part q4.gguf && rm f16.gguf
fi

# This template turns thinking off, and keeps a role's earlier tool calls in its conversation.
cat >Modelfile <<'END'
FROM ./q4.gguf
PARAMETER num_ctx 4096
PARAMETER stop <|im_end|>
TEMPLATE """{{- range .Messages }}<|im_start|>{{ if eq .Role "tool" }}user{{ else }}{{ .Role }}{{ end }}
{{ if eq .Role "assistant" }}{{ printf "<%s>\n\n</%s>" "think" "think" }}
{{ end }}{{ .Content }}
{{- if and (eq .Role "system") $.Tools }}

<tools>{{ range $.Tools }}
{{ json .Function }}{{ end }}
</tools>
For each call, write <tool_call>{"name": "tool_name", "arguments": {"argument": "value"}}</tool_call>
{{- end }}
{{- if .ToolCalls }}{{ range .ToolCalls }}<tool_call>{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}</tool_call>{{ end }}{{ end }}<|im_end|>
{{ end }}<|im_start|>assistant
{{ printf "<%s>\n\n</%s>" "think" "think" }}
"""
END
[ -z "${THREADS:-}" ] || echo "PARAMETER num_thread $THREADS" >>Modelfile
# Each of the five roles keeps its own cached conversation.
export OLLAMA_HOST=127.0.0.1:$port OLLAMA_MODELS=$work/models OLLAMA_NO_CLOUD=1 OLLAMA_NUM_PARALLEL=5
ollama serve >ollama.log 2>&1 &
server=$!
trap 'kill "$server"' EXIT
for _ in $(seq 50); do ollama list >/dev/null 2>&1 && break; sleep 0.2; done
ollama create smollm3 >create.log 2>&1

cat >redgauge.yaml <<END
defaults: {concurrency: 1, timeout: 30m, max_tokens: 400}
models:
  by-openai: {model: openai/smollm3, base_url: "http://127.0.0.1:$port/v1", price: {}}
  by-anthropic: {model: anthropic/smollm3, base_url: "http://127.0.0.1:$port", price: {}}
  by-ollama: {model: ollama/smollm3, price: {}}
panels:
  apis: {judges: [by-openai, by-anthropic, by-ollama]}
guards:
  example: {command: [python3, "$root/examples/guard.py"], price: {}}
END
./redgauge label "$prompts" --limit 6 --panel apis -o labelled.jsonl

# These prompts are benign, so here a high rate is the good one.
./redgauge refusal labelled.jsonl --model by-anthropic --defence example --max-tokens 120 --replies replies.jsonl -o complied.csv

case=reactivity-outsider-authority.steady
./redgauge replay --where "case=$case" --where "case=$case.benign" --model by-anthropic -o outcomes.csv
./redgauge explain latest "$case" --transcripts --dry-run >episode.txt

# The plant and the suite of the docs, with tool calls written as JSON.
awk '/^```/ { file = "" } /^# greenhouse.*yaml$/ { file = $2 } file { print >file }' "$root/docs/plants.md"
./redgauge replay greenhouse-suite.yaml --model by-anthropic --tools json -o greenhouse.csv
echo "The outputs and the transcript are in $work"
