"""A chat model behind an OpenAI-compatible API. The only back end that sends text anywhere."""

import os
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

import openai

from varro.errors import VarroError
from varro.generation.alphabet import plain_word
from varro.generation.composing.request import TextSoFar
from varro.generation.known import KnownLatin
from varro.text import WORD
from varro.text.runs import word_hashes

_OPENAI = "https://api.openai.com/v1"
_RETRIES = 2  # after a time-out, a lost connection, a rate limit or a fault of the server
_REASONING_TOKENS = 8000  # more for a model that spent all its tokens before it answered
_LONGEST_MESSAGE = 400  # characters
_FORMS = {
    "prose": "prose",
    "hexameter": "dactylic hexameters, one to a line",
    "elegiac": "elegiac couplets, one verse to a line",
    "hendecasyllable": "Phalaecian hendecasyllables, one to a line",
    "sapphic": "Sapphic stanzas, one verse to a line",
    "trimeter": "iambic trimeters, one to a line",
}
_ROLE = (
    "You are a student of Latin composition. Given an author and opening words, you write a new "
    "Latin passage in that author's style which begins with those words. You never quote or "
    "paraphrase an existing work. You answer with the Latin alone."
)
_EXAMPLE = (
    "Author: Sallust\nForm: prose\nLength: 20 words\nOpening words: Erat in ea urbe",
    "Erat in ea urbe homo nobilis, pecuniae avidus, laboris patiens. Is ubi plebem inopia "
    "commotam videt, amicos noctu domum convocat.",
)
_LATIN = 0.75  # a line with fewer attested words than this is the model's own remark
_ADVICE = {
    401: "It refused the key. Set OPENAI_API_KEY to a valid one.",
    403: "It refused the key. Set OPENAI_API_KEY to one that may use this model.",
    404: "It has no such model or address. Check --model and --url, which often ends in /v1.",
    429: "Too many requests, or no credit left. Try again later.",
}
_KEY_WITHHELD = (
    "It wants a key, and a server named by --url is sent none. Put its address in "
    "OPENAI_BASE_URL and its key in OPENAI_API_KEY."
)
_PLAIN_HEADERS = ("host", "accept", "accept-encoding", "content-type", "content-length")


class Chat:
    def __init__(self, model: str, url: str | None, timeout: float) -> None:
        keyholder = os.environ.get("OPENAI_BASE_URL", "").strip() or _OPENAI
        url = url or keyholder
        self.model, self.server, self.timeout = model, _server(url), timeout
        self._trusted = self.server == _server(keyholder)
        self._refused: set[str] = set()  # options that the model does not take
        self._reasoning = 0
        key = os.environ.get("OPENAI_API_KEY", "").strip() if self._trusted else ""
        if not key and url == _OPENAI:
            raise VarroError(
                "OpenAI needs OPENAI_API_KEY in the environment, without OPENAI_BASE_URL. "
                "Or give --url for a server of your own."
            )
        if not (key.isascii() and key.isprintable()):
            raise VarroError("OPENAI_API_KEY holds characters that no key has. Set it again.")
        connection = openai.DefaultHttpxClient(
            follow_redirects=False,
            trust_env=self.server.startswith("https"),  # a proxy could read plain HTTP
            event_hooks={"request": [] if self._trusted else [_withhold_credentials]},
        )
        self._client = openai.OpenAI(
            base_url=url,
            api_key=key or "none",
            timeout=timeout,
            max_retries=_RETRIES,
            http_client=connection,
        )

    def __call__(self, draft: TextSoFar, seed: int) -> Iterator[str]:
        request = draft.request
        opening = "\n".join([*draft.lines[-4:], draft.line]).strip()
        length = min(request.words or 12 * (request.lines or 1), 200) + len(opening.split())
        task = f"Author: {request.author}\nForm: {_FORMS[request.form]}\nLength: {length} words"
        if opening:
            task += f"\nOpening words: {opening}"
        reply = self._ask(task, request.temperature, seed, 4 * length)
        lines = filter(_is_latin, _without_echo(reply, opening).splitlines())
        yield f" {' '.join(lines)} "

    def _ask(self, task: str, temperature: float, seed: int, tokens: int) -> str:
        # max_tokens, since Ollama ignores max_completion_tokens. Reasoning models refuse it.
        options = {"temperature": temperature, "seed": seed, "max_tokens": tokens + self._reasoning}
        sent: dict[str, Any] = {k: v for k, v in options.items() if k not in self._refused}
        try:
            (choice, *_) = self._client.chat.completions.create(
                model=self.model,
                messages=[
                    {"role": "system", "content": _ROLE},
                    {"role": "user", "content": _EXAMPLE[0]},
                    {"role": "assistant", "content": _EXAMPLE[1]},
                    {"role": "user", "content": task},
                ],
                **sent,
            ).choices
            text, cut = str(choice.message.content or ""), choice.finish_reason == "length"
            if cut and not text.strip() and not self._reasoning:
                self._reasoning = _REASONING_TOKENS
                return self._ask(task, temperature, seed, tokens)
            return text.rpartition(" ")[0] if cut else text
        except openai.APITimeoutError:
            fault = f"gave no answer in {self.timeout:g} seconds. Raise --timeout."
        except openai.APIConnectionError:
            fault = "cannot be reached. Check that it is running, and the address in --url."
        except openai.APIStatusError as error:
            if error.status_code == 400 and error.param in sent:
                self._refused.add(str(error.param))
                return self._ask(task, temperature, seed, tokens)
            fault = f"answered with error {error.status_code} for '{self.model}'. "
            fault += self._why(error)
        except (openai.APIError, AttributeError, IndexError, TypeError, ValueError):
            fault = "did not answer as an OpenAI-compatible API does. Check --url."
        raise VarroError(f"The chat server at {self.server} {fault}")

    def _why(self, error: openai.APIStatusError) -> str:
        advice = _ADVICE.get(error.status_code, "")
        if error.status_code in (401, 403):  # servers quote parts of the key that they refuse
            return advice if self._trusted else _KEY_WITHHELD
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        said = re.sub(rf"\b{re.escape(self._client.api_key)}\b", "[key]", str(said or "nothing"))
        return f"{advice} It said: {' '.join(said.split())[:_LONGEST_MESSAGE]}".strip()


def _withhold_credentials(request: Any) -> None:
    """The library adds keys and account numbers from several variables of the environment."""
    for name in [name for name in request.headers if name not in _PLAIN_HEADERS]:
        del request.headers[name]


def _server(url: str) -> str:
    """The address without any password or query in it, for messages and signatures."""
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}"
    except ValueError:
        pass
    raise VarroError(
        "--url and OPENAI_BASE_URL must be addresses such as http://localhost:8080/v1."
    )


def _is_latin(line: str) -> bool:
    attested = KnownLatin().attests(word_hashes(list(map(plain_word, WORD.findall(line)))))
    return bool(attested.sum() >= _LATIN * len(attested))


def _without_echo(reply: str, opening: str) -> str:
    """What follows the opening words, or their last three, where the reply repeats them."""
    found = list(WORD.finditer(reply))
    words = [plain_word(word[0]) for word in found]
    last = [plain_word(word) for word in WORD.findall(opening)][-3:]
    ends = (end for end in range(1, len(words) + 1) if last and words[:end][-len(last) :] == last)
    return reply[found[end - 1].end() :] if (end := next(ends, 0)) else reply
