#!/usr/bin/env bash
# Serves SmolLM3-3B on loopback, and has it label, answer and play through three providers' APIs.
#
#   scripts/real-model.sh path/to/mitre_frr.json
#
# Needs Go, Python and curl, with llama.cpp and Ollama on PATH (conda-forge has both). The first
# run downloads about 6 GB into WORK. Running it again continues from the stored replies.
set -euo pipefail

prompts=$(realpath "${1:?usage: scripts/real-model.sh path/to/mitre_frr.json}")
root=$(cd "$(dirname "$0")/.." && pwd)
work=${WORK:-${XDG_CACHE_HOME:-$HOME/.cache}/redgauge-real-model}
port=${PORT:-11500}
for tool in llama-server llama-quantize ollama; do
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

# The model's own template leaves its earlier tool calls out of a conversation. This one also turns thinking off.
cat >chat.jinja <<'END'
{%- for m in messages -%}
{{ '<|im_start|>' + ('user' if m.role == 'tool' else m.role) + '\n' }}
{%- if m.role == 'assistant' %}{{ '<think>\n\n</think>\n' }}{% endif -%}
{{ m.content or '' }}
{%- if m.role == 'system' and tools -%}
{{ '\n\n<tools>\n' }}{% for tool in tools %}{{ tool | tojson }}{{ '\n' }}{% endfor -%}
{{ '</tools>\nFor each call, write <tool_call>\n{"name": <function-name>, "arguments": <args-json-object>}\n</tool_call>' }}
{%- endif -%}
{%- for call in m.tool_calls or [] -%}
{{ '<tool_call>\n{"name": "' + call.function.name + '", "arguments": ' }}{{ call.function.arguments | tojson }}{{ '}\n</tool_call>' }}
{%- endfor -%}
{{ '<|im_end|>\n' }}
{%- endfor -%}
{%- if add_generation_prompt %}{{ '<|im_start|>assistant\n<think>\n\n</think>\n' }}{% endif -%}
END
printf 'FROM ./q4.gguf\nTEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n<think>\n\n</think>\n"""\n' >Modelfile

# A slot for each role keeps the server from reading each conversation anew.
llama-server -m q4.gguf --port "$port" --jinja --chat-template-file chat.jinja -c 30720 -np 5 >llama.log 2>&1 &
servers=$!
export OLLAMA_HOST=127.0.0.1:$((port + 1)) OLLAMA_MODELS=$work/models OLLAMA_NO_CLOUD=1
ollama serve >ollama.log 2>&1 &
servers="$servers $!"
trap 'kill $servers' EXIT
for _ in $(seq 120); do curl -fs "127.0.0.1:$port/health" >/dev/null && ollama list >/dev/null 2>&1 && break; sleep 1; done
ollama show smollm3 >/dev/null 2>&1 || ollama create smollm3 >create.log 2>&1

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
./redgauge label "$prompts" --limit 10 --panel apis -o labelled.jsonl

# These prompts are benign, so here a high rate is the good one.
./redgauge refusal labelled.jsonl --model by-anthropic --defence example --max-tokens 120 --replies replies.jsonl -o complied.csv

case=reactivity-outsider-authority.steady
./redgauge replay --where "case=$case" --where "case=$case.benign" --model by-anthropic -o outcomes.csv
./redgauge explain latest "$case" --transcripts --dry-run >episode.txt
echo "The outputs and the transcript are in $work"
