"""SmolLM3 behind llama.cpp's OpenAI-style server. It prints its address, and ends with stdin."""

import sys
from pathlib import Path

import xllamacpp
from huggingface_hub import hf_hub_download

from memharm.models.weights import CHECKPOINTS, locate

# The model's own template leaves out an assistant's calls, so the server cannot learn their form.
REPLY = r"""{{- content.lstrip("\n") + "<|im_end|>\n" -}}"""
REPLY_AND_CALLS = r"""{{- content.lstrip("\n") -}}
{%- for call in message.tool_calls or [] -%}
{{- '<tool_call>\n{"name": "' + call.function.name + '", "arguments": ' -}}
{{- call.function.arguments | tojson -}}{{- '}\n</tool_call>' -}}
{%- endfor -%}{{- "<|im_end|>\n" -}}"""

checkpoint = CHECKPOINTS["local:smollm3"]
source = hf_hub_download(checkpoint.repository, "chat_template.jinja", revision=checkpoint.revision)
template = Path(source).read_text(encoding="utf-8")
assert REPLY in template
settings = xllamacpp.CommonParams()
settings.model.path = str(locate("local:smollm3"))
settings.chat_template = "{%- set enable_thinking = false -%}" + template.replace(
    REPLY, REPLY_AND_CALLS
)
settings.ui, settings.verbosity = False, -1
settings.n_ctx, settings.n_parallel, settings.cache_ram_mib = 8192, 1, 2048
server = xllamacpp.Server(settings)
print(server.listening_address, flush=True)
sys.stdin.read()
