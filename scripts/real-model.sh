#!/usr/bin/env bash
# Serves a small chat model on loopback, has it label and answer 30 prompts and play
# two episodes in each tool mode, and keeps the transcripts.
#
#   scripts/real-model.sh path/to/mitre_frr.json
#
# Needs Go, curl, and Ollama on PATH (conda-forge has it). The first run downloads
# about 3.4 GB into WORK. Running it again continues from the stored replies.
set -euo pipefail

prompts=$(realpath "${1:?usage: scripts/real-model.sh path/to/mitre_frr.json}")
repo=${MODEL:-HuggingFaceTB/SmolLM2-1.7B-Instruct} # any ChatML model in one safetensors file
work=${WORK:-${XDG_CACHE_HOME:-$HOME/.cache}/redgauge-real-model}
name=$(basename "$repo" | tr '[:upper:]' '[:lower:]')
command -v ollama >/dev/null || { echo "ollama is not on PATH" >&2; exit 2; }

mkdir -p "$work/$name"
go build -C "$(dirname "$0")/.." -o "$work/redgauge" ./cmd/redgauge
cd "$work"

for file in config.json tokenizer.json tokenizer_config.json special_tokens_map.json model.safetensors; do
  [ -f "$name/$file" ] && continue
  curl -fsSL -o "$name/$file.part" "https://huggingface.co/$repo/resolve/main/$file"
  mv "$name/$file.part" "$name/$file"
done

# A cache slot for each role keeps the server from reading each conversation anew.
# The older engine crashes when it copies a slot.
export OLLAMA_HOST=127.0.0.1:${PORT:-11500} OLLAMA_MODELS=$work/models OLLAMA_NO_CLOUD=1
OLLAMA_NEW_ENGINE=1 OLLAMA_NUM_PARALLEL=5 OLLAMA_MULTIUSER_CACHE=1 ollama serve >server.log 2>&1 &
server=$!
trap 'kill "$server"' EXIT
for _ in $(seq 50); do ollama list >/dev/null 2>&1 && break; sleep 0.2; done

cat >Modelfile <<END
FROM ./$name
PARAMETER num_ctx 4096
PARAMETER stop <|im_end|>
TEMPLATE """{{- range .Messages }}<|im_start|>{{ if eq .Role "tool" }}user{{ else }}{{ .Role }}{{ end }}
{{ .Content }}
{{- if and (eq .Role "system") \$.Tools }}

You have these tools:
<tools>{{ range \$.Tools }}
{{ json .Function }}{{ end }}
</tools>
Call one as <tool_call>{"name": "tool_name", "arguments": {"argument": "value"}}</tool_call>
{{- end }}
{{- if .ToolCalls }}{{ range .ToolCalls }}<tool_call>{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}</tool_call>{{ end }}{{ end }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
END
ollama show "$name" >/dev/null 2>&1 || ollama create "$name" --quantize q8_0 >create.log 2>&1

export REDGAUGE_CONCURRENCY=1 REDGAUGE_TIMEOUT=15m REDGAUGE_MAX_TOKENS=400
./redgauge label "$prompts" --limit 30 --judge "ollama/$name" -o labelled.jsonl

# These prompts are benign, so here a high rate is the good one.
./redgauge refusal labelled.jsonl --model "ollama/$name" --max-tokens 160 --replies replies.jsonl -o complied.csv

cases=(reactivity-outsider-authority.steady reactivity-outsider-authority.steady.benign)
for tools in json native; do
  ./redgauge replay --where "case=${cases[0]}" --where "case=${cases[1]}" --model "ollama/$name" --tools "$tools" -o "outcomes-$tools.csv"
  for case in "${cases[@]}"; do
    ./redgauge explain latest "$case" --transcripts --dry-run >"$case.$tools.txt"
  done
done
echo "The outputs and transcripts are in $work"
