"""A real chat server on loopback: llama.cpp with SmolLM2-135M-Instruct. The tests use it too.

python -m benchmarks.generation.server
"""

import json
import socket
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]


def download() -> Path:
    from huggingface_hub import snapshot_download

    return Path(snapshot_download(MODEL, allow_patterns=_FILES))


def convert(folder: Path, output: Path) -> None:
    """llama.cpp reads only its own format, and conda-forge's build has no converter."""
    import gguf
    from safetensors.torch import load_file

    config, tokeniser, chat = (json.loads((folder / name).read_bytes()) for name in _FILES[:3])
    writer = gguf.GGUFWriter(output, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    ranks, special = tokeniser["model"]["vocab"], {t["id"] for t in tokeniser["added_tokens"]}
    kinds = gguf.TokenType.NORMAL, gguf.TokenType.CONTROL
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(ranks, key=ranks.get))
    writer.add_token_types([kinds[rank in special] for rank in range(len(ranks))])
    writer.add_token_merges(tokeniser["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    half_head = config["hidden_size"] // config["num_attention_heads"] // 2
    for name, weight in load_file(folder / "model.safetensors").items():
        if "q_proj" in name or "k_proj" in name:  # llama.cpp rotates neighbours, not halves
            weight = weight.unflatten(0, (-1, 2, half_head)).transpose(1, 2).flatten(0, 2)
        array = (weight.half() if weight.ndim > 1 else weight.float()).numpy()
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), array)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@contextmanager
def serving(folder: Path, key: str = "") -> Iterator[str]:
    """The address of the server's API, while it runs."""
    with tempfile.TemporaryDirectory() as scratch:
        convert(folder, model := Path(scratch, "chat.gguf"))
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command = ["llama-server", "-m", model, "--host", "127.0.0.1", "--port", str(port)]
        command += ["-c", "2048", "-np", "1", "-t", "1", *(["--api-key", key] if key else [])]
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as server:
            try:
                _wait_for(server, address := f"http://127.0.0.1:{port}")
                yield f"{address}/v1"
            finally:
                server.kill()


def _wait_for(server: subprocess.Popen, address: str) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), direct.open(f"{address}/health", timeout=5):
            return
        time.sleep(0.2)
    raise RuntimeError("llama-server did not start.")


if __name__ == "__main__":
    with serving(download()) as url, suppress(KeyboardInterrupt):
        print(f"Serving at {url}. Stop with Ctrl-C.", flush=True)
        while True:
            time.sleep(60)
