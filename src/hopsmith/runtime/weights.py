"""Where models come from: ours ship in the package, and base models come from Hugging Face."""

from dataclasses import dataclass
from pathlib import Path

from hopsmith.records import HopsmithError

SHIPPED = Path(__file__).parent.parent / "weights"


@dataclass(frozen=True, slots=True)
class BaseModel:
    """A model on the Hugging Face hub at a pinned revision, or a local folder."""

    name: str
    revision: str | None = None

    def fetch(self) -> Path:
        """The model's folder, downloaded on first use. Pickled weights are never fetched."""
        from huggingface_hub import snapshot_download
        from huggingface_hub.errors import HFValidationError, LocalEntryNotFoundError

        if Path(self.name).is_dir():
            return Path(self.name)
        try:
            return Path(
                snapshot_download(
                    self.name,
                    revision=self.revision,
                    allow_patterns=["*.json", "merges.txt", "vocab.txt", "model.safetensors"],
                    ignore_patterns=["*/*"],
                )
            )
        except HFValidationError as error:
            raise HopsmithError(f"{self.name} is neither a folder nor a model's name.") from error
        except (LocalEntryNotFoundError, OSError) as error:
            raise HopsmithError(
                f"Could not download {self.name} from huggingface.co. The first run needs a "
                f"network connection; later ones work from the cache. ({type(error).__name__})"
            ) from error

    def fingerprint(self) -> bytes:
        """Bytes that change when the model's files do."""
        return repr([(f, f.stat().st_mtime_ns) for f in sorted(self.fetch().iterdir())]).encode()


FLAN_T5 = BaseModel("google/flan-t5-base", "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2")
ROBERTA_SQUAD = BaseModel("deepset/roberta-base-squad2", "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4")
MINILM_RANKER = BaseModel(
    "cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a"
)
BERT = BaseModel("google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594")
DISTILGPT2 = BaseModel("distilbert/distilgpt2", "2290a62682d06624634c1f46a6ad5be0f47f38aa")


def pinned(name: str) -> BaseModel:
    """The model of this name, at our pinned revision where it is one of our defaults."""
    known = (FLAN_T5, ROBERTA_SQUAD, MINILM_RANKER, BERT, DISTILGPT2)
    return next((model for model in known if model.name == name), BaseModel(name))
