"""A sentence embedding model, from the `semantic` extra. It relates texts that share no word."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_MOST_TOKENS = 256
_ONE_AT_A_TIME = Lock()


class ModelUnavailable(Exception):
    pass


def similarities(source: str, request: str, texts: Sequence[str]) -> list[float]:
    """The cosine of a request with each text. The first call loads the model, and may download it."""
    with _ONE_AT_A_TIME:
        asked = _vector(source, request)
        return [float(asked @ _vector(source, text)) for text in texts]


@lru_cache(maxsize=1 << 14)
def _vector(source: str, text: str) -> Any:
    return _model(source).embed(text.encode(errors="replace").decode())


@cache
def _model(source: str) -> "EmbeddingModel":
    return EmbeddingModel(source)


class EmbeddingModel:
    def __init__(self, source: str) -> None:
        """Loads an ONNX model with its `tokenizer.json` from a folder, or from Hugging Face by name."""
        try:
            import onnxruntime
            from tokenizers import Tokenizer, Truncation

            tokenizer = Tokenizer.from_file(_find(source, ("tokenizer.json",)))
            tokenizer.padding, tokenizer.truncation = None, Truncation(_MOST_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(_find(source, _WEIGHTS), providers=["CPUExecutionProvider"])
        except ImportError as error:
            raise ModelUnavailable(f"{error.name} is not installed: install `playbook-ls[semantic]`") from error
        except Exception as error:  # The three libraries share no error class.
            reason = str(error).partition("\n")[0] or type(error).__name__
            raise ModelUnavailable(f"cannot load the model `{source}`: {reason}") from error

    def embed(self, text: str) -> Any:
        """A unit vector. Texts go one by one, since a quantized model's output depends on the rest of a batch."""
        import numpy

        ids = numpy.array([self._tokenizer.encode(text).ids], dtype=numpy.int64)
        inputs = {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": numpy.zeros_like(ids)}
        tokens = self._session.run(None, {given.name: inputs[given.name] for given in self._session.get_inputs()})[0]
        mean = tokens[0].mean(axis=0)
        return mean / numpy.linalg.norm(mean)


def _find(source: str, names: Sequence[str]) -> str:
    """The first of these files that the model has. The network is asked only if none is at hand."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import RemoteEntryNotFoundError

    folder = Path(source).expanduser()
    for name in names:
        if (folder / name).is_file():
            return str(folder / name)
    if not folder.is_dir():
        if folder.is_absolute() or source.startswith("."):
            raise FileNotFoundError("there is no such folder")
        for name in names:
            if isinstance(cached := try_to_load_from_cache(source, name), str):
                return cached
        for name in names:
            try:
                return str(hf_hub_download(source, name))
            except RemoteEntryNotFoundError:
                continue
    raise FileNotFoundError(f"it has no {' or '.join(names)}")
